import { useState } from 'preact/hooks';
import { call } from '../api/http.js';
import { shorten } from '../format/text.js';
import { usePaged, usePolling } from '../state/load.js';
import { Button, Empty, PathLink, Time } from '../ui/basics.js';
import { Input } from '../ui/form.js';
import { html } from '../ui/html.js';
import { Table } from '../ui/table.js';
import { elapsed, RunDialog, Status } from './run.js';

/** @import {Run} from '../api/types.js' */
/** @import {Column} from '../ui/table.js' */

const PAGE_SIZE = 25;
const POLL_MILLIS = 2000;
const ERROR_LENGTH = 240;
const ALL = 'all';

/** The list shows only an error's cause. The details tell where it was. */
const PLACE = /^At step .*?': /;

/**
 * The runs of one listener or job, or of all.
 * @param {{pipeline?: string}} props
 */
export function Runs({ pipeline }) {
    const [status, setStatus] = useState(ALL);
    const [opened, setOpened] = useState(/** @type {Run | null} */ (null));
    const list = usePaged(
        PAGE_SIZE,
        (limit, signal) =>
            call('pipeline.run.list', { pipeline, status: status === ALL ? undefined : status, limit }, signal),
        [pipeline, status],
    );
    usePolling(list.reload, POLL_MILLIS);
    /** @type {Column<Run>[]} */
    const where = pipeline ? [] : [['Pipeline', (run) => html`<${PathLink} path=${run.pipeline} />`]];
    /** @type {Column<Run>[]} */
    const columns = [
        ['Status', (run) => html`<${Status} run=${run} />`],
        ...where,
        ['Started', ({ started }) => html`<${Time} at=${started} />`, pipeline ? undefined : 'minor'],
        ['Took', elapsed, 'minor'],
        ['Attempts', ({ attempts }) => attempts, 'minor'],
        [
            'Error',
            ({ error }) =>
                error && html`<span class="error-text">${shorten(error.replace(PLACE, ''), ERROR_LENGTH)}</span>`,
            'minor',
        ],
        ['Actions', (run) => html`<${Button} onClick=${() => setOpened(run)}>Details<//>`, 'actions'],
    ];
    const empty = html`
        <${Empty} icon="lightning-charge" title="No runs to show">
            <p>A run is recorded each time that an event or a schedule starts a stored pipeline.</p>
        <//>`;
    return html`
        <label class="row">Status
            <${Input} options=${[ALL, 'pending', 'running', 'done', 'failed', 'cancelled']} value=${status} onValue=${setStatus} />
        </label>
        <${Table} label="Runs" columns=${columns} list=${list} empty=${empty} />
        ${opened && html`<${RunDialog} id=${opened.id} onClose=${() => setOpened(null)} onChanged=${list.reload} />`}`;
}
