// All that the user has chosen, and the announcements by which the page's parts follow each other.

/**
 * @typedef {{rotation?: number[], color?: number[], intensity?: number, shadows?: boolean}} Sun
 * @typedef {{position: number[], rotation: number[], pivot: number[], distance: number, zoom: number}} Camera
 * @typedef {{material: string, name: string, kind: 'numbers' | 'placement' | 'picture' | 'keyword' | 'queue',
 *     value: unknown}} Edit
 * @typedef {{device?: string, mesh?: string, lights?: string, floor?: boolean, size?: string, width?: number,
 *     height?: number, time?: number, colorSpace?: string, path?: string, hdr?: boolean, sky?: boolean,
 *     samples?: number, camera?: Camera, sun?: Sun, edits: Record<string, Edit>}} View What is absent is as the scene
 *     has it.
 * @typedef {{kind: string, title: string, texture?: number, layer?: number, draw?: number, site?: number,
 *     likeness?: string, showsAlpha?: boolean, low?: number, high?: number}} Lens A picture that stands in for the
 *     finished frame.
 *
 * @typedef {object} Announcements
 * @property {void} view Something in the view has changed.
 * @property {void} edits A step of editing has ended, or been undone.
 * @property {void} lens
 * @property {void} scene It has been loaded anew.
 * @property {import('./server.js').Frame} frame
 * @property {void} settled The picture has been at rest for a moment.
 * @property {string} panel The one that is now open.
 */

const storageKey = `view ${location.pathname}`;

/** @type {View} */
export const view = JSON.parse(sessionStorage.getItem(storageKey) ?? '{"edits": {}}');
addEventListener('pagehide', () => sessionStorage.setItem(storageKey, JSON.stringify(view)));

/** @type {{scene: ?import('./server.js').Scene, lens: ?Lens, panel: string, holdsSize: boolean}} */
export const current = {scene: null, lens: null, panel: 'material', holdsSize: false};

const listeners = new EventTarget();

/**
 * @template {keyof Announcements} Name
 * @param {Name} name
 * @param {(detail: Announcements[Name]) => unknown} listener
 */
export function on(name, listener) {
    listeners.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/**
 * @template {keyof Announcements} Name
 * @param {Name} name
 * @param {Announcements[Name]} [detail]
 */
export function announce(name, detail) {
    listeners.dispatchEvent(new CustomEvent(name, {detail}));
}

/** @param {Partial<View>} choices */
export function choose(choices) {
    Object.assign(view, choices);
    announce('view');
}

/** @param {?Lens} lens */
export function setLens(lens) {
    current.lens = lens;
    announce('lens');
}

// ---- Edits, and their undoing

/** @type {View['edits'][]} */
const past = [];
/** @type {View['edits'][]} */
const future = [];
let isInStep = false;

/** @param {View['edits']} edits */
function setEdits(edits) {
    if (!isInStep) past.push(view.edits);
    isInStep = true;
    future.length = 0;
    choose({edits});
}

/** @param {Edit} change It goes last, since edits are applied in their order. */
export function edit(change) {
    const edits = {...view.edits};
    const key = JSON.stringify([change.material, change.name, change.kind]);
    delete edits[key];
    setEdits({...edits, [key]: change});
}

// All the edits of one drag are undone together.
export function endStep() {
    isInStep = false;
    announce('edits');
}

/** @param {(change: Edit) => boolean} isDropped */
export function dropEdits(isDropped) {
    setEdits(Object.fromEntries(Object.entries(view.edits).filter(([, change]) => !isDropped(change))));
    endStep();
}

/**
 * @param {View['edits'][]} from
 * @param {View['edits'][]} to
 */
function travel(from, to) {
    const edits = from.pop();
    if (!edits) return;
    to.push(view.edits);
    choose({edits});
    endStep();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
