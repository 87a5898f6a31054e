// What the page says of the scene: its name, its faults over the picture, and passing messages.
import {fill, find, make} from './dom.js';
import {current, on, setLens} from './state.js';
import {counted, fileName, scalarText} from './text.js';

const TOAST_MILLISECONDS = 5000;
const MOST_PROBLEMS = 50;

const problems = find('problems', HTMLElement);
const health = find('health', HTMLButtonElement);
const low = find('low', HTMLInputElement);
const high = find('high', HTMLInputElement);

/** @type {?import('./server.js').Frame} */
let frame = null;
let told = '';
let isConnected = true;
let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
    const element = find('toast', HTMLElement);
    element.textContent = message.charAt(0).toUpperCase() + message.slice(1);
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => fill(element), TOAST_MILLISECONDS);
}

/** @param {import('./server.js').Diagnostic} diagnostic */
function problem({severity, code, message, file, line, column, text}) {
    const place = [file && fileName(file), line, column].filter(Boolean).join(':');
    const excerpt = text.slice(text.indexOf('\n') + 1).trimEnd();
    return make('li', {class: severity},
        make('p', {}, make('b', {title: file ?? ''}, place || severity), ' ', message, ' ', make('small', {}, code)),
        excerpt && make('pre', {}, excerpt));
}

function showProblems() {
    const all = frame?.diagnostics ?? [];
    const errors = all.filter(({severity}) => severity !== 'warning');
    const warnings = all.filter(({severity}) => severity === 'warning');
    const [state, words] = !isConnected ? ['error', 'Disconnected'] :
        errors.length ? ['error', counted(errors.length, 'error')] :
        warnings.length ? ['warning', counted(warnings.length, 'warning')] : ['good', 'Live'];
    health.className = `health ${state}`;
    health.textContent = words;
    problems.hidden = isConnected && !errors.length;
    health.ariaExpanded = `${!problems.hidden}`;
    fill(problems,
        !isConnected && make('h2', {}, 'The server has stopped. Run “penumbra view” again, and open its new address.'),
        frame?.isLastGood && make('h2', {}, 'Showing the last good picture'),
        make('ul', {}, ...[...errors, ...warnings].slice(0, MOST_PROBLEMS).map(problem)),
        isConnected && !all.length && make('h2', {}, 'No errors or warnings'),
        all.length > MOST_PROBLEMS && make('h2', {}, `And ${all.length - MOST_PROBLEMS} more`));
}

export function toggleProblems() {
    problems.hidden = !problems.hidden;
    health.ariaExpanded = `${!problems.hidden}`;
}

/** @param {boolean} connected */
export function showConnection(connected) {
    if (connected === isConnected) return;
    isConnected = connected;
    showProblems();
}

/**
 * @param {?number} least
 * @param {?number} most
 */
export function showRange(least, most) {
    find('range', HTMLElement).textContent =
        least === null || most === null ? '' : `values ${scalarText(least)} to ${scalarText(most)}`;
}

function showLens() {
    const lens = current.lens;
    find('lens', HTMLElement).hidden = !lens;
    find('lens-title', HTMLElement).textContent = lens?.title ?? '';
    find('lens-levels', HTMLElement).hidden = !['texture', 'expression', 'depth'].includes(lens?.kind ?? '');
    find('alpha', HTMLInputElement).checked = lens?.showsAlpha ?? false;
    if (lens?.high === undefined) low.value = high.value = '';
}

function changeLevels() {
    const levels = low.value || high.value ? {low: Number(low.value), high: Number(high.value || 1)} :
        {low: undefined, high: undefined};
    if (current.lens) setLens({...current.lens, ...levels, showsAlpha: find('alpha', HTMLInputElement).checked});
}

export function startStatus() {
    health.addEventListener('click', toggleProblems);
    find('lens-levels', HTMLElement).addEventListener('input', changeLevels);
    on('lens', showLens);
    on('scene', () => {
        const input = current.scene?.input ?? '';
        document.title = `${fileName(input)} – Penumbra`;
        Object.assign(find('input', HTMLElement), {textContent: fileName(input), title: input});
    });
    on('frame', (shown) => {
        frame = shown;
        find('figures', HTMLElement).textContent = !shown.width ? '' : [
            `${shown.width}×${shown.height}`, counted(shown.draws, 'draw'), counted(shown.triangles, 'triangle'),
            `${shown.milliseconds.toFixed(1)} ms`,
        ].join(' · ');
        const telling = JSON.stringify([shown.diagnostics, shown.isLastGood]);
        if (telling !== told) showProblems();
        told = telling;
    });
    // Whoever asked has nothing to add to the server's reason.
    addEventListener('unhandledrejection', (event) => toast(event.reason?.message ?? `${event.reason}`));
}
