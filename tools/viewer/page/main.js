// Starts the page's parts, and holds the one table of commands that buttons, keys and the help all use.
import {setTime, startClock, stepTime, togglePlaying} from './clock.js';
import {fill, find, make} from './dom.js';
import {listDraws, startDraws, stepDraw} from './draws.js';
import {saveMaterial, startInspector} from './inspector.js';
import {dragOf, resetCamera, startOrbit, zoom} from './orbit.js';
import {savePicture, startPicture} from './picture.js';
import {forgetPixel, movePixel, pickPixel, startPixel} from './pixel.js';
import {startSettings} from './settings.js';
import {announce, current, on, redo, setLens, undo} from './state.js';
import {startStatus, toggleProblems} from './status.js';
import {startTrace} from './trace.js';

const ARROW_PIXELS = 20;
const ARROWS = new Map([['ArrowLeft', [-1, 0]], ['ArrowRight', [1, 0]], ['ArrowUp', [0, -1]], ['ArrowDown', [0, 1]]]);
const PANELS = ['material', 'frame', 'pixel'];
const LENSES = [
    {name: 'Colour', kind: '', title: ''},
    {name: 'Overdraw', kind: 'overdraw', title: 'Overdraw: blue is 1 fragment, red is 8'},
    {name: 'Depth', kind: 'depth', title: 'Depth: white is nearest'},
    {name: 'Normals', kind: 'normals', title: 'Normals, in world space'},
    {name: 'NaNs', kind: 'nans', title: 'NaNs in magenta, infinities in yellow'},
];

/** @param {string} name */
function openPanel(name) {
    for (const panel of PANELS) {
        const isOpen = panel === name;
        Object.assign(find(`${panel}-tab`, HTMLElement), {ariaSelected: isOpen, tabIndex: isOpen ? 0 : -1});
        find(`${panel}-panel`, HTMLElement).hidden = !isOpen;
    }
    if (name !== current.panel) announce('panel', current.panel = name);
}

/** @param {typeof LENSES[0]} lens */
const chooseLens = ({kind, title}) => setLens(kind ? {kind, title} : null);

function switchTheme() {
    const root = document.documentElement;
    const isDark = (root.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches && 'dark')) === 'dark';
    localStorage.setItem('theme', root.dataset.theme = isDark ? 'light' : 'dark');
}

/** @param {number} step */
async function goToDraw(step) {
    if (current.panel !== 'frame') {
        openPanel('frame');
        await listDraws();
    }
    stepDraw(step);
}

/** @type {(across: number, down: number) => void} */
function goToPixel(across, down) {
    openPanel('pixel');
    movePixel(across, down);
}

function findProperty() {
    openPanel('material');
    find('filter', HTMLInputElement).select();
}

/**
 * With several keys, `run` is told which one, from 0. Without `run`, it is only told of.
 * @type {{keys: string[], help: string, run?: (index: number) => unknown, button?: string}[]}
 */
const commands = [
    {keys: ['Drag', 'Arrows'], help: 'Orbit'},
    {keys: ['Shift+Drag', 'Shift+Arrows'], help: 'Pan'},
    {keys: ['Ctrl+Drag', 'Ctrl+Arrows'], help: 'Turn the sun'},
    {keys: ['+', '=', '-'], help: 'Zoom, as the wheel does', run: (index) => zoom(index < 2 ? 0.85 : 1 / 0.85)},
    {keys: ['r'], help: 'Reset the camera', run: resetCamera, button: 'reset-camera'},
    {keys: ['Space'], help: 'Play or pause', run: togglePlaying},
    {keys: [',', '.'], help: 'Step time by a frame', run: (index) => stepTime(index ? 1 : -1)},
    {keys: ['0'], help: 'Go to time 0', run: () => setTime(0)},
    {keys: ['1', '2', '3', '4', '5'], help: 'Colour, overdraw, depth, normals, NaNs',
        run: (index) => chooseLens(LENSES[index])},
    {keys: ['m', 'f', 'p'], help: 'Material, frame or pixel panel', run: (index) => openPanel(PANELS[index])},
    {keys: ['[', ']'], help: 'Step through the draws', run: (index) => goToDraw(index ? 1 : -1)},
    {keys: ['Click', 'd'], help: 'Debug a pixel', run: () => goToPixel(0, 0)},
    {keys: ['h', 'j', 'k', 'l'], help: 'Debug the pixel left, below, above or right',
        run: (index) => goToPixel([-1, 0, 0, 1][index], [0, 1, -1, 0][index])},
    {keys: ['Escape'], help: 'Back to the plain picture', run: () => current.lens ? setLens(null) : forgetPixel()},
    {keys: ['/'], help: 'Filter the properties', run: findProperty},
    {keys: ['Ctrl+z', 'Ctrl+Shift+z'], help: 'Undo or redo an edit', run: (index) => index ? redo() : undo()},
    {keys: ['Ctrl+s'], help: 'Save the material', run: saveMaterial},
    {keys: ['s'], help: 'Save the picture', run: savePicture, button: 'save-picture'},
    {keys: ['e'], help: 'Show or hide errors and warnings', run: toggleProblems},
    {keys: ['t'], help: 'Light or dark', run: switchTheme, button: 'theme'},
    {keys: ['?'], help: 'This help', run: () => find('help', HTMLDialogElement).showModal(), button: 'open-help'},
];

/** @param {KeyboardEvent} event */
function keyName({key, ctrlKey, metaKey, shiftKey, altKey}) {
    // Some keyboards type brackets with Ctrl and Alt.
    if ((ctrlKey || metaKey) && !altKey) return `Ctrl+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}`;
    return key === ' ' ? 'Space' : altKey && /\w/.test(key) ? `Alt+${key}` : key;
}

/** @param {KeyboardEvent} event A control keeps the keys that it has a use for. */
function takeKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const name = keyName(event);
    const isTyping = target.matches('[type=text], [type=search], [type=number], select:not([size])');
    const isOnPicture = target === document.body || target.id === 'sheet';
    if (document.querySelector('dialog[open]')) return;
    if (isTyping && name === 'Escape') return target.blur();
    if (isTyping && name !== 'Ctrl+s' || name === 'Space' && target.matches('button, summary, [type=checkbox]')) return;
    const arrow = isOnPicture && !event.altKey && ARROWS.get(event.key);
    const command = commands.find(({keys, run}) => run && keys.includes(name));
    if (arrow) dragOf(event)(arrow[0] * ARROW_PIXELS, arrow[1] * ARROW_PIXELS);
    command?.run?.(command.keys.indexOf(name));
    if (arrow || command) event.preventDefault();
}

function startCommands() {
    addEventListener('keydown', takeKey);
    fill(find('keys', HTMLElement), ...commands.flatMap(({keys, help}) =>
        [make('dt', {}, ...keys.map((key) => make('kbd', {}, key))), make('dd', {}, help)]));
    for (const {button, run, help, keys} of commands) {
        if (!button) continue;
        const element = find(button, HTMLButtonElement);
        Object.assign(element, {title: `${help} (${keys[0]})`, ariaLabel: help});
        element.addEventListener('click', () => run?.(0));
    }
    for (const button of document.querySelectorAll('dialog .close')) {
        button.addEventListener('click', () => button.closest('dialog')?.close());
    }
}

function startTabs() {
    PANELS.forEach((panel, index) => {
        const tab = find(`${panel}-tab`, HTMLButtonElement);
        tab.addEventListener('click', () => openPanel(panel));
        tab.addEventListener('keydown', ({key}) => {
            const next = PANELS.at((index + (ARROWS.get(key)?.[0] ?? 0)) % PANELS.length) ?? panel;
            if (next === panel) return;
            openPanel(next);
            find(`${next}-tab`, HTMLElement).focus();
        });
    });
    openPanel(current.panel);
}

function startLenses() {
    const buttons = LENSES.map((lens) => make('button', {click: () => chooseLens(lens)}, lens.name));
    const mark = () => LENSES.forEach(({kind}, i) => buttons[i].ariaPressed = `${kind === (current.lens?.kind ?? '')}`);
    fill(find('lenses', HTMLElement), ...buttons);
    find('close-lens', HTMLButtonElement).addEventListener('click', () => setLens(null));
    on('lens', mark);
    mark();
}

const theme = localStorage.getItem('theme');
if (theme) document.documentElement.dataset.theme = theme;
for (const start of [startStatus, startCommands, startTabs, startLenses, startSettings, startClock, startInspector,
    startDraws, startTrace, startPicture, startPixel]) start();
startOrbit((across, down) => {
    openPanel('pixel');
    pickPixel(across, down);
});
