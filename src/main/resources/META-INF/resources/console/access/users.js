import { useState } from 'preact/hooks';
import { call } from '../api/http.js';
import { useLoad } from '../state/load.js';
import { route } from '../state/route.js';
import { Badge, Empty, Pending } from '../ui/basics.js';
import { Confirmed, Dialog, Opener } from '../ui/dialog.js';
import { Checkbox, Field, useForm } from '../ui/form.js';
import { html } from '../ui/html.js';
import { Table } from '../ui/table.js';

/** @import {User} from '../api/types.js' */

/** The name of the user and of the role that are built in. */
const ADMIN = 'admin';

export function Users() {
    const list = useLoad((signal) => call('iam.user.list', {}, signal), []);
    const badges = (/** @type {string[]} */ names) =>
        html`<div class="row">${names.map((name) => html`<${Badge}>${name}<//>`)}</div>`;
    /** @type {import('../ui/table.js').Column<User>[]} */
    const columns = [
        ['Name', ({ name }) => html`<strong>${name}</strong>`],
        ['Namespace', ({ namespace }) => namespace, 'minor'],
        ['Roles', ({ roles }) => badges(roles)],
        ['Groups', ({ groups }) => badges(groups), 'minor'],
        [
            'Actions',
            (user) =>
                user.name !== ADMIN &&
                html`
            <${Opener} dialog=${UserDialog} props=${{ user, reload: list.reload }} icon="pencil" kind="quiet" label="Edit ${user.name}" />
            <${Confirmed} icon="trash3" kind="quiet" label="Delete ${user.name}" question="Delete the user ${user.name}?"
                consequence="Their tokens stop working, and so do the listeners that they wrote." action="Delete"
                onConfirm=${() => call('iam.user.delete', { name: user.name }).then(list.reload)} />`,
            'actions',
        ],
    ];
    return html`
        <${Opener} dialog=${UserDialog} props=${{ reload: list.reload }} icon="plus-lg" kind="primary">New user<//>
        <${Table} label="Users" columns=${columns} list=${list} empty=${html`<${Empty} icon="people" title="No users yet" />`} />`;
}

/** @param {{user?: User, reload: () => Promise<void>, onClose: () => void}} props */
function UserDialog({ user, reload, onClose }) {
    const [form, bind] = useForm({
        name: user?.name ?? '',
        namespace: user?.namespace ?? route.value.namespace,
        groups: user?.groups.join(', ') ?? '',
    });
    const [roles, setRoles] = useState(user?.roles ?? []);
    // The revision that the form was filled from, whatever the list loads later.
    const [revision] = useState(user?.revision ?? 0);
    const known = useLoad((signal) => call('iam.role.list', {}, signal), []);
    const choices = new Set([...(known.data ?? []).map(({ name }) => name), ADMIN]);
    const save = async () => {
        await call('iam.user.put', { ...form, roles, ifRevision: revision }).finally(reload);
    };
    return html`
        <${Dialog} title=${user ? `Edit ${user.name}` : 'New user'} action="Save" onSubmit=${save} onClose=${onClose}>
            ${!user && html`<${Field} label="Name" required ...${bind('name')} />`}
            <${Field} label="Namespace" required ...${bind('namespace')} />
            <fieldset>
                <legend>Roles</legend>
                <${Pending} loaded=${known} />
                ${[...choices].map(
                    (role) => html`
                    <${Checkbox} key=${role} label=${role} checked=${roles.includes(role)}
                        onChecked=${(/** @type {boolean} */ held) =>
                            setRoles(held ? [...roles, role] : roles.filter((each) => each !== role))} />`,
                )}
            </fieldset>
            <${Field} label="Groups" hint="Separated by commas. A lock can name a group." ...${bind('groups')} />
        <//>`;
}
