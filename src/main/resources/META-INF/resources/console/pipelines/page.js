import { call } from '../api/http.js';
import { CreateDialog } from '../browse/create.js';
import { isPipeline, PIPELINE } from '../format/media-type.js';
import { local } from '../format/path.js';
import { useChanges } from '../state/changes.js';
import { usePaged } from '../state/load.js';
import { link } from '../state/route.js';
import { Badge, chosenTab, Empty, Heading, PathLink, Tabs, Time } from '../ui/basics.js';
import { Opener } from '../ui/dialog.js';
import { html } from '../ui/html.js';
import { Table } from '../ui/table.js';
import { Runs } from './runs.js';
import { Scratchpad } from './scratchpad.js';

/** @import {Envelope} from '../api/types.js' */

const PAGE_SIZE = 50;
const TABS = ['Stored', 'Runs', 'Scratchpad'];

/** Finds the first step as people write it: in YAML or JSON, also in a bare list. It only picks a label. */
const FIRST_STEP = /(?:^|pipeline["']?:)(?:\s|#[^\n]*\n|---)*[-[](?:[\s{"']|#[^\n]*\n)*([\w.]+)/;

const LISTENER = `pipeline:
  - event.listen:
      key: property.created
      path: shop/order/*
  - log:
      message: New order at \${body.target.path}
`;

/** @type {import('../ui/table.js').Column<Envelope>[]} */
const COLUMNS = [
    ['Path', ({ path }) => html`<${PathLink} path=${path} />`, 'wide'],
    ['Starts', (pipeline) => html`<${Trigger} pipeline=${pipeline} />`],
    ['Author', ({ author }) => author, 'minor'],
    ['Changed', ({ created, updated }) => html`<${Time} at=${updated ?? created} />`, 'minor'],
    ['Actions', ({ path }) => html`<a href=${link('browse', local(path), { tab: 'runs' })}>Runs</a>`, 'actions'],
];

export function PipelinesPage() {
    const tab = chosenTab(TABS);
    return html`
        <main class="page" tabindex="-1">
            <${Heading} title="Pipelines" about="Lists of commands that run on request, on a schedule or on an event.">
                <${Opener} dialog=${CreateDialog} props=${{ path: '', type: PIPELINE, value: LISTENER }} icon="plus-lg"
                    kind="primary">New pipeline<//>
            <//>
            <${Tabs} tabs=${TABS} chosen=${tab} />
            ${tab === 'Stored' && html`<${Stored} />`}
            ${tab === 'Runs' && html`<${Runs} />`}
            ${tab === 'Scratchpad' && html`<${Scratchpad} />`}
        </main>`;
}

function Stored() {
    const list = usePaged(
        PAGE_SIZE,
        (maxResults, signal) => call('property.search', { typeFilter: 'pipeline', maxResults }, signal),
        [],
    );
    useChanges(
        (changed, { payload }) =>
            list.data?.some(({ path }) => local(path) === changed) ||
            (typeof payload.target === 'object' && isPipeline(payload.target?.type ?? '')),
        list.reload,
    );
    const empty = html`
        <${Empty} icon="lightning-charge" title="No pipeline is stored yet">
            <p>Create one, or try commands in the <a href=${link('pipelines', '', { tab: 'scratchpad' })}>scratchpad</a>.</p>
        <//>`;
    return html`<${Table} label="Pipelines" columns=${COLUMNS} list=${list} empty=${empty} />`;
}

/** @param {{pipeline: Envelope}} props */
function Trigger({ pipeline }) {
    const first = FIRST_STEP.exec(pipeline.value ?? '')?.[1];
    if (first !== 'event.listen' && first !== 'job') {
        return html`<${Badge} icon="play">On request<//>`;
    }
    if (!pipeline.enabled) {
        return html`<${Badge} tone="warn" icon="pause-fill">Disabled<//>`;
    }
    return first === 'job'
        ? html`<${Badge} tone="info" icon="clock">On schedule<//>`
        : html`<${Badge} tone="good" icon="lightning-charge">On events<//>`;
}
