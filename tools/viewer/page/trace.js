// The drawer under the picture: what the shaders did for one fragment, and for the vertices of its face.
import {fill, find, make} from './dom.js';
import {hasNoNumber, listing, valueText} from './listing.js';
import {ask, askJson, likenessOf} from './server.js';
import {current, on, setLens} from './state.js';
import {factList, fileName, scalarsText} from './text.js';

/**
 * @typedef {import('./server.js').Run} Run
 * @typedef {import('./server.js').Step} Step
 * @typedef {import('./listing.js').Reader} Reader
 */

const drawer = find('trace', HTMLElement);
const body = find('trace-body', HTMLElement);
const library = find('show-library', HTMLInputElement);

/** @type {?{pixel: import('./pixel.js').Pixel, fragment: import('./server.js').Fragment}} */
let subject = null;
// The fragment's run is the last, however many there are.
let runsFromEnd = 1;
// A trace that comes again unchanged leaves the chosen turns and the opened calls as they are.
let shown = '';

/**
 * @param {import('./server.js').Fault} fault
 * @param {import('./server.js').SourceFile[]} files
 */
export function faultText({kind, stage, operation, place, user_place: userPlace = place, is_hidden: isHidden}, files) {
    const where = userPlace ? ` at ${fileName(files[userPlace.file].path)}:${userPlace.line}` : '';
    const fate = isHidden ? ', and later became a number again' : '';
    return `${kind} first arose${where}, from ${operation} in the ${stage} stage${fate}`;
}

/**
 * Opens the calls, and turns the loops, that lead to the fault.
 * @param {Reader} reader
 * @param {Step[]} steps
 * @returns {boolean} whether it is among them
 */
function revealFault(reader, steps) {
    return steps.some((step) => {
        if (step.kind === 'call' && revealFault(reader, step.steps)) return reader.opened.add(step);
        if (step.kind === 'loop') {
            const turn = step.turns.findIndex((each) => revealFault(reader, each));
            return turn >= 0 && reader.turns.set(step, turn);
        }
        return step.kind === 'value' && step.place.file === reader.fault?.file &&
            step.place.line === reader.fault.line && hasNoNumber(step.value);
    });
}

/**
 * @param {string} title
 * @param {import('./server.js').Named[]} ports
 */
function portList(title, ports) {
    return make('details', {class: 'ports'}, make('summary', {}, title),
        factList(ports.map(({name, value}) => [name, make('code', {}, scalarsText(value))])));
}

/**
 * @param {Run} run
 * @param {Reader['files']} files
 * @param {import('./server.js').Draw} draw
 * @param {boolean} showsLibrary
 */
function showRun(run, files, draw, showsLibrary) {
    const source = make('div');
    /** @type {Reader} */
    const reader = {
        files, showsLibrary, opened: new Set(), turns: new Map(),
        fault: run.fault && (showsLibrary ? run.fault.place : run.fault.user_place ?? run.fault.place),
        onHover: (step) => fill(find('hovered', HTMLElement), step && `${step.type} ${step.text} = ${valueText(step)}`),
        onChoose: ({name, text, site}) =>
            setLens({kind: 'expression', title: name ?? text, draw: draw.draw, site, likeness: likenessOf(draw)}),
        onChange() {
            const focus = document.activeElement?.getAttribute('data-focus');
            fill(source, listing(reader, run.steps));
            const again = focus && source.querySelector(`[data-focus="${CSS.escape(focus)}"]`);
            if (again instanceof HTMLElement) again.focus({preventScroll: true});
        },
    };
    if (reader.fault) revealFault(reader, run.steps);
    reader.onChange();
    fill(body, run.fault && make('p', {class: 'fault'}, faultText(run.fault, files)), source,
        run.is_cut_short && make('p', {class: 'hint'}, 'The run has more steps than are kept.'),
        portList('Inputs', run.inputs), portList('Outputs', run.outputs));
    body.querySelector('.at-fault')?.scrollIntoView({block: 'nearest'});
}

/** @param {import('./server.js').SourceFile} file */
async function withLines(file) {
    return {...file, lines: (await (await ask('source', {id: file.id})).text()).split(/\r\n|\r|\n/)};
}

async function load() {
    const asked = subject;
    if (!asked) return;
    const request = {...asked.pixel, draw: asked.fragment.draw, fragment: asked.fragment.fragment};
    /** @type {import('./server.js').Trace} */
    let trace = await askJson('trace', {...request, opensLibrary: library.checked});
    const showsLibrary = library.checked || trace.files.every((file) => file.is_library);
    if (showsLibrary && !library.checked) trace = await askJson('trace', {...request, opensLibrary: true});
    const files = await Promise.all(trace.files.map(withLines));
    const content = JSON.stringify([asked, trace, files, showsLibrary]);
    if (asked !== subject || content === shown) return;
    shown = content;
    const tabs = trace.runs.map((run, index) => make('button', {
        click() {
            runsFromEnd = trace.runs.length - index;
            tabs.forEach((tab, each) => tab.ariaPressed = `${each === index}`);
            showRun(run, files, asked.fragment, showsLibrary);
        },
    }, run.vertex === undefined ? run.stage : `${run.stage} ${run.vertex}`));
    fill(find('runs', HTMLElement), ...tabs);
    fill(body);
    drawer.hidden = false;
    (tabs.at(-runsFromEnd) ?? tabs.at(-1))?.click();
}

/**
 * @param {import('./pixel.js').Pixel} pixel
 * @param {import('./server.js').Fragment} fragment
 */
export function showTrace(pixel, fragment) {
    subject = {pixel, fragment};
    load();
}

export function closeTrace() {
    subject = null;
    shown = '';
    runsFromEnd = 1;
    drawer.hidden = true;
}

export function startTrace() {
    library.addEventListener('change', load);
    // An expression's number means nothing in a shader that has been compiled anew.
    on('scene', () => current.lens?.kind === 'expression' && setLens(null));
}
