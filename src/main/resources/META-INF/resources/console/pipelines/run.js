import { call } from '../api/http.js';
import { duration } from '../format/text.js';
import { useLoad, usePolling } from '../state/load.js';
import { Badge, Notice, PathLink, Pending, Time } from '../ui/basics.js';
import { Dialog } from '../ui/dialog.js';
import { html } from '../ui/html.js';
import { Table } from '../ui/table.js';
import { toast } from '../ui/toast.js';

/** @import {Run, Step} from '../api/types.js' */

const POLL_MILLIS = 1000;
const LOOKS = {
    pending: { tone: '', icon: 'hourglass' },
    running: { tone: 'info', icon: 'play-fill' },
    done: { tone: 'good', icon: 'check-lg' },
    failed: { tone: 'bad', icon: 'x-lg' },
    cancelled: { tone: '', icon: 'x-lg' },
};

/** @param {{run: Run}} props */
export function Status({ run }) {
    return html`<${Badge} ...${LOOKS[run.status]}>${run.status}<//>`;
}

/** @param {Run} run */
export function elapsed({ workingTime }) {
    return workingTime ? duration(workingTime) : '–';
}

/** @param {{id: Run['id'], onClose: () => void, onChanged: () => Promise<void>}} props */
export function RunDialog({ id, onClose, onChanged }) {
    const loaded = useLoad((signal) => call('pipeline.run.get', { id }, signal), [id]);
    const run = loaded.data;
    usePolling(() => run?.finished || loaded.reload(), POLL_MILLIS);
    const retry = async () => {
        await call('pipeline.run.retry', { id });
        toast('The run is queued again.');
        await onChanged();
    };
    const cancel = async () => {
        await call('pipeline.run.cancel', { id });
        toast('The run is cancelled.');
        await onChanged();
    };
    const unfinished = run && !run.finished;
    const action = unfinished ? 'Stop the run' : run?.status === 'failed' && 'Retry';
    return html`
        <${Dialog} title="Run ${id}" wide action=${action} danger=${unfinished}
            onSubmit=${unfinished ? cancel : retry} onClose=${onClose}>
            <${Pending} loaded=${loaded} />
            ${
                run &&
                html`
                <dl>
                    <dt>Status</dt><dd><${Status} run=${run} /></dd>
                    <dt>Pipeline</dt><dd><${PathLink} path=${run.pipeline} /></dd>
                    ${run.eventKey && html`<dt>Event</dt><dd><code>${run.eventKey}</code></dd>`}
                    ${run.eventPath && html`<dt>Event path</dt><dd><${PathLink} path=${run.eventPath} /></dd>`}
                    <dt>Started</dt><dd><${Time} at=${run.started} /></dd>
                    <dt>Took</dt><dd>${elapsed(run)}</dd>
                    <dt>Attempts</dt><dd>${run.attempts}</dd>
                </dl>
                ${run.error && html`<${Notice} tone="bad">${run.error}<//>`}
                <${Steps} steps=${run.steps} />
                ${
                    run.log.length > 0 &&
                    html`
                    <pre aria-label="Log" tabindex="0">
                        ${run.log.map(({ level, message }) => `${level.toUpperCase()} ${message}`).join('\n')}
                    </pre>`
                }`
            }
        <//>`;
}

/** @param {{steps: Step[]}} props */
function Steps({ steps }) {
    const longest = Math.max(...steps.map(({ nanos }) => nanos));
    /** @type {import('../ui/table.js').Column<Step>[]} */
    const columns = [
        ['Line', ({ line }) => line],
        ['Step', ({ command }) => html`<code>${command}</code>`],
        ['Times', ({ count }) => count, 'minor'],
        ['Took', ({ nanos }) => duration(nanos / 1e6)],
        ['Share', ({ nanos }) => html`<progress aria-hidden="true" max=${longest} value=${nanos}></progress>`, 'minor'],
    ];
    return html`<${Table} label="Steps" columns=${columns} list=${{ data: steps }} />`;
}
