import { useState } from 'preact/hooks';
import { call } from '../api/http.js';
import { names } from '../format/text.js';
import { useLoad } from '../state/load.js';
import { Badge, Empty } from '../ui/basics.js';
import { Confirmed, Dialog, Opener } from '../ui/dialog.js';
import { Field, Rows, useForm } from '../ui/form.js';
import { html } from '../ui/html.js';
import { Table } from '../ui/table.js';

/** @import {Role} from '../api/types.js' */

export function Roles() {
    const list = useLoad((signal) => call('iam.role.list', {}, signal), []);
    /** @type {import('../ui/table.js').Column<Role>[]} */
    const columns = [
        ['Name', ({ name }) => html`<strong>${name}</strong>`],
        [
            'Grants',
            ({ grants }) =>
                grants.map(
                    ({ pattern, allow, deny }) => html`
            <div class="row grant">
                <code>${pattern}</code>
                ${allow.map((right) => html`<${Badge} tone="good">${right}<//>`)}
                ${deny.map((right) => html`<${Badge} tone="bad">no ${right}<//>`)}
            </div>`,
                ),
            'wide',
        ],
        [
            'Actions',
            (role) => html`
            <${Opener} dialog=${RoleDialog} props=${{ role, reload: list.reload }} icon="pencil" kind="quiet" label="Edit ${role.name}" />
            <${Confirmed} icon="trash3" kind="quiet" label="Delete ${role.name}" question="Delete the role ${role.name}?"
                consequence="Its grants are lost." action="Delete"
                onConfirm=${() => call('iam.role.delete', { name: role.name }).then(list.reload)} />`,
            'actions',
        ],
    ];
    const empty = html`<${Empty} icon="shield-lock" title="No roles yet"><p>Without a role, a user may do nothing.</p><//>`;
    return html`
        <${Opener} dialog=${RoleDialog} props=${{ reload: list.reload }} icon="plus-lg" kind="primary">New role<//>
        <${Table} label="Roles" columns=${columns} list=${list} empty=${empty} />`;
}

/** @param {{role?: Role, reload: () => Promise<void>, onClose: () => void}} props */
function RoleDialog({ role, reload, onClose }) {
    const [{ name }, bind] = useForm({ name: role?.name ?? '' });
    const [rows, setRows] = useState(
        role?.grants.map(({ pattern, allow, deny }) => ({
            pattern,
            allow: allow.join(', '),
            deny: deny.join(', '),
        })) ?? [{ pattern: '', allow: 'read', deny: '' }],
    );
    // The revision that the form was filled from, whatever the list loads later.
    const [revision] = useState(role?.revision ?? 0);
    const save = async () => {
        const grants = rows.map(({ pattern, allow, deny }) => ({ pattern, allow: names(allow), deny: names(deny) }));
        await call('iam.role.put', { name, grants, ifRevision: revision }).finally(reload);
    };
    return html`
        <${Dialog} title=${role ? `Edit ${role.name}` : 'New role'} action="Save" wide onSubmit=${save} onClose=${onClose}>
            ${!role && html`<${Field} label="Name" required ...${bind('name')} />`}
            <fieldset>
                <legend>Grants: pattern, allow, deny</legend>
                <${Rows} noun="grant" hints=${{ pattern: 'shop/**', allow: 'Allow', deny: 'Deny' }} rows=${rows} onRows=${setRows} />
            </fieldset>
            <small>List read, write, manage or names of commands, with commas. None includes another, and a deny wins.</small>
        <//>`;
}
