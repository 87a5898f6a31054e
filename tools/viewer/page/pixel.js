// The pixel debugger's panel: every fragment at the chosen pixel, and what became of it.
import {setPlaying} from './clock.js';
import {fill, find, make} from './dom.js';
import {drawTitle} from './draws.js';
import {applySize} from './picture.js';
import {askJson} from './server.js';
import {current, on, setLens} from './state.js';
import {clamp, factList, scalarsText, scalarText, swatch} from './text.js';
import {closeTrace, faultText, showTrace} from './trace.js';

/**
 * @typedef {import('./server.js').Fragment} Fragment
 * @typedef {import('./server.js').Scalar} Scalar
 * @typedef {{x: number, y: number, texture?: number, layer?: number}} Pixel
 */

const MOST_EVENTS = 500;

const canvas = find('picture', HTMLCanvasElement);
const marker = find('marker', HTMLElement);
const history = find('history', HTMLElement);
const fields = [find('pixel-x', HTMLInputElement), find('pixel-y', HTMLInputElement)];

/** @type {?Pixel} */
let pixel = null;
/** @type {?Fragment} */
let chosen = null;

/** @param {Scalar[]} color */
const colorText = (color) => make('code', {}, swatch(color), scalarsText(color));

/** @type {(a: Fragment, b: ?Fragment) => boolean} */
const isSame = (a, b) => a.draw === b?.draw && a.fragment === b.fragment;

/**
 * @param {Fragment} fragment
 * @param {import('./server.js').SourceFile[]} files
 */
function fragmentCard(fragment, files) {
    const {verdict, targets, depth, depth_before: depthBefore, stencil_before: stencil, fault} = fragment;
    const card = make('button', {
        'class': 'event', 'aria-pressed': `${isSame(fragment, chosen)}`,
        'click': () => {
            for (const other of history.querySelectorAll('button')) other.ariaPressed = `${other === card}`;
            chosen = fragment;
            if (pixel) showTrace(pixel, fragment);
        },
    },
    make('span', {class: 'title'}, make('b', {}, make('small', {}, `Draw ${fragment.draw}`), drawTitle(fragment)),
        make('span', {class: `verdict ${verdict === 'kept' ? 'good' : 'warning'}`}, verdict)),
    make('small', {}, `${fragment.pass_name}, ${fragment.is_front ? 'front' : 'back'} of face ${fragment.primitive}. `,
        fragment.reason),
    fault && make('span', {class: 'fault'}, faultText(fault, files)),
    factList([
        ...targets.flatMap(({output, after}, index) => /** @type {[string, import('./dom.js').Child][]} */ ([
            [targets.length > 1 ? `Output ${index}` : 'Output', output && colorText(output)],
            ['After', verdict === 'kept' && colorText(after)],
        ])),
        ['Depth', make('code', {}, scalarText(depth),
            depthBefore !== undefined && `, against ${scalarText(depthBefore)}`)],
        ['Stencil', Boolean(stencil || fragment.stencil_after) && `${stencil} → ${fragment.stencil_after}`],
    ]));
    return card;
}

/** @param {Exclude<import('./server.js').PixelEvent, Fragment>} event */
function otherCard({kind, pass_name: passName, after, depth}) {
    return make('div', {class: 'event quiet'},
        make('small', {}, kind === 'clear' ? `Clear: ${passName}` : 'Copy from another target'),
        after ? colorText(after) : depth !== undefined && make('code', {}, `depth ${scalarText(depth)}`));
}

async function showHistory() {
    const asked = pixel;
    if (!asked) return;
    /** @type {import('./server.js').PixelHistory} */
    const answer = await askJson('pixel', asked);
    if (asked !== pixel) return;
    const events = answer.events.slice(-MOST_EVENTS);
    const fragments = events.filter((event) => event.kind === 'fragment');
    const kept = fragments.filter(({verdict}) => verdict === 'kept');
    chosen = fragments.find((each) => isSame(each, chosen)) ?? kept.find(({fault}) => fault) ??
        kept.findLast(({object}) => object) ?? kept.at(-1) ?? fragments.at(-1) ?? null;
    fill(history,
        make('p', {class: 'final'}, 'Ends as ', colorText(answer.color)),
        (answer.is_cut_short || events.length < answer.events.length) &&
            make('p', {class: 'hint'}, 'There are more fragments than are shown.'),
        ...events.map((event) => event.kind === 'fragment' ? fragmentCard(event, answer.files) : otherCard(event)));
    if (chosen) showTrace(asked, chosen);
    else closeTrace();
}

/**
 * @param {number} x
 * @param {number} y
 */
function choosePixel(x, y) {
    const lens = current.lens?.kind === 'texture' ? current.lens : null;
    setPlaying(false);
    current.holdsSize = true;
    chosen = null;
    pixel = {
        x: clamp(Math.floor(x) || 0, 0, canvas.width - 1), y: clamp(Math.floor(y) || 0, 0, canvas.height - 1),
        texture: lens?.texture, layer: lens?.layer,
    };
    [fields[0].valueAsNumber, fields[1].valueAsNumber] = [pixel.x, pixel.y];
    marker.style.left = `${(pixel.x + 0.5) / canvas.width * 100}%`;
    marker.style.top = `${(pixel.y + 0.5) / canvas.height * 100}%`;
    marker.hidden = false;
    showHistory();
}

/** @type {(across: number, down: number) => void} in shares of the picture */
export const pickPixel = (across, down) => choosePixel(across * canvas.width, down * canvas.height);

/** @type {(across: number, down: number) => void} in pixels */
export const movePixel = (across, down) =>
    pixel ? choosePixel(pixel.x + across, pixel.y + down) : pickPixel(0.5, 0.5);

export function forgetPixel() {
    pixel = chosen = null;
    marker.hidden = true;
    current.holdsSize = false;
    fields.forEach((field) => field.value = '');
    fill(history, make('p', {class: 'hint'}, 'Click the picture to see every fragment that touched a pixel.'));
    closeTrace();
    if (current.lens?.kind === 'expression') setLens(null);
    applySize();
}

export function startPixel() {
    for (const field of fields) {
        field.addEventListener('change', () => choosePixel(fields[0].valueAsNumber, fields[1].valueAsNumber));
    }
    find('close-trace', HTMLButtonElement).addEventListener('click', forgetPixel);
    on('settled', showHistory);
    forgetPixel();
}
