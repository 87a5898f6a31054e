// Keeps the canvas up to date. At most one frame is on its way, and the next is of the view as it is by then.
import {find} from './dom.js';
import {askJson, askPicture, awaitChange, likenessOf, Refusal} from './server.js';
import {announce, choose, current, on, setLens, view} from './state.js';
import {showConnection, showRange, toast} from './status.js';
import {fileStem} from './text.js';

const SETTLING_MILLISECONDS = 120;
const RETRY_MILLISECONDS = 1000;

const stage = find('stage', HTMLElement);
const sheet = find('sheet', HTMLElement);
const canvas = find('picture', HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

let needsFrame = false;
let needsLens = false;
let isBusy = false;
let loads = -1;
let settling = 0;

function fitSheet() {
    const scale = Math.min(stage.clientWidth / canvas.width, stage.clientHeight / canvas.height);
    sheet.style.width = `${canvas.width * scale}px`;
    sheet.style.height = `${canvas.height * scale}px`;
    canvas.classList.toggle('magnified', scale > 1.9);
}

/** @param {ImageData} image */
function paint(image) {
    if (canvas.width !== image.width || canvas.height !== image.height) {
        canvas.width = image.width;
        canvas.height = image.height;
        fitSheet();
    }
    context.putImageData(image, 0, 0);
}

async function fetchFrame() {
    const {header, image} = await askPicture('frame');
    if (image && !current.lens) paint(image);
    if (header.loads !== loads) {
        current.scene = await askJson('scene');
        loads = header.loads;
        announce('scene');
    }
    announce('frame', header);
}

/** @param {import('./state.js').Lens} lens */
async function followDraw(lens) {
    /** @type {import('./server.js').Capture} */
    const {draws} = await askJson('capture');
    const alike = draws.filter((draw) => likenessOf(draw) === lens.likeness).map(({draw}) => draw);
    if (!alike.length) throw new Refusal('that expression is no longer drawn');
    if (!alike.includes(lens.draw ?? -1)) lens.draw = alike[0];
}

async function fetchLens() {
    const lens = current.lens;
    try {
        if (lens?.likeness) await followDraw(lens);
        const {header, image} = await askPicture('picture', {...lens});
        if (lens !== current.lens || !image) return;
        paint(image);
        showRange(header.least, header.most);
    } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        toast(error.message);
        if (lens === current.lens) setLens(null);
    }
}

async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    stage.ariaBusy = 'true';
    try {
        while (needsFrame || needsLens) {
            const hasChanged = needsFrame;
            needsFrame = needsLens = false;
            if (hasChanged) clearTimeout(settling);
            if (hasChanged || !current.lens) await fetchFrame();
            if (current.lens) await fetchLens();
            if (hasChanged) settling = setTimeout(() => announce('settled'), SETTLING_MILLISECONDS);
        }
    } finally {
        isBusy = false;
        stage.ariaBusy = 'false';
    }
}

function redraw() {
    needsFrame = true;
    catchUp();
}

// A pixel that is being debugged keeps its place, since the size is held meanwhile.
export function applySize() {
    fitSheet();
    if (current.holdsSize) return;
    const size = view.size ?? (current.scene?.hasSize ? 'own' : 'window');
    const ratio = size === 'sharp' ? devicePixelRatio : 1;
    const fitted = [stage.clientWidth, stage.clientHeight].map((side) => Math.max(Math.round(side * ratio), 1));
    const [width, height] = size === 'own' ? [] : size.includes('x') ? size.split('x').map(Number) : fitted;
    if (width !== view.width || height !== view.height) choose({width, height});
}

// A hidden page lets go of its connection, of which a browser has only a few.
async function followFiles() {
    let hiding = new AbortController();
    document.addEventListener('visibilitychange', () => hiding.abort());
    for (let seen = -1; ;) {
        while (document.hidden) {
            await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, {once: true}));
        }
        hiding = new AbortController();
        try {
            const changes = await awaitChange(seen, hiding.signal);
            showConnection(true);
            if (changes !== seen) redraw();
            seen = changes;
        } catch {
            if (hiding.signal.aborted) continue;
            showConnection(false);
            seen = -1;
            await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        }
    }
}

export function savePicture() {
    canvas.toBlob((blob) => {
        if (!blob) return;
        const link = document.createElement('a');
        link.href = URL.createObjectURL(blob);
        link.download = `${fileStem(current.scene?.input ?? 'picture')}.png`;
        link.click();
        URL.revokeObjectURL(link.href);
    });
}

export function startPicture() {
    on('view', redraw);
    on('scene', applySize);
    on('lens', () => {
        needsLens = true;
        catchUp();
    });
    applySize();
    new ResizeObserver(applySize).observe(stage);
    followFiles();
}
