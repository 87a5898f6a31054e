// The frame debugger: each draw with its state and inputs, and the targets as they are after it.
import {setPlaying} from './clock.js';
import {fill, find, make} from './dom.js';
import {askJson} from './server.js';
import {current, on, setLens} from './state.js';
import {clamp, counted, factList, scalarsText} from './text.js';

/**
 * @typedef {import('./server.js').Draw} Draw
 * @typedef {import('./server.js').DrawDetails} DrawDetails
 */

const MOST_ROWS = 64;
const CUBE_FACES = ['+x', '−x', '+y', '−y', '+z', '−z'];

const list = find('draws', HTMLSelectElement);
const stepper = find('draw-step', HTMLInputElement);
const details = find('draw-details', HTMLElement);

/** @type {import('./server.js').Capture} */
let capture = {picture: 0, textures: [], passes: [], draws: []};

/** @param {Draw} draw */
export function drawTitle(draw) {
    return [draw.object || draw.material || draw.shader, draw.light_mode ?? `pass ${draw.shader_pass}`].join(' · ');
}

/**
 * @param {number} texture
 * @param {number} draw
 * @param {number} layer
 */
function showTexture(texture, draw, layer) {
    setLens({kind: 'texture', title: `${capture.textures[texture].name} after draw ${draw}`, texture, draw, layer});
}

/**
 * @param {number} number
 * @param {number} draw
 * @param {number} layer
 */
function textureButton(number, draw, layer) {
    const {name, width, height, format, layers, shape} = capture.textures[number];
    const layerMenu = make('select', {
        'aria-label': `Layer of ${name}`, 'input': () => showTexture(number, draw, layerMenu.selectedIndex),
    }, ...Array.from({length: layers}, (_, index) =>
        make('option', {selected: index === layer}, shape === 'cube' ? CUBE_FACES[index % 6] : `${index}`)));
    return make('div', {class: 'target'},
        make('button', {'data-texture': number, 'click': () => showTexture(number, draw, layerMenu.selectedIndex)},
            name, make('small', {}, `${width}×${height} ${format}`)),
        layers > 1 && layerMenu);
}

/** @param {import('./server.js').Pass} pass */
const targetsOf = (pass) => pass.depth === undefined ? pass.colors : [...pass.colors, pass.depth];

/**
 * @param {string} title
 * @param {...import('./dom.js').Child} children
 */
const section = (title, ...children) => make('details', {open: true}, make('summary', {}, title), ...children);

/** @param {import('./server.js').Named} uniform A matrix's rows, and an array's vectors, take a line each. */
function uniformText({type = '', value}) {
    const width = Number(type.match(/(\d)(\[|$)/)?.[1] ?? value.length) || 1;
    const rows = Array.from({length: Math.ceil(value.length / width)},
        (_, row) => scalarsText(value.slice(row * width, (row + 1) * width)));
    return make('code', {title: type}, rows.slice(0, MOST_ROWS).join('\n'), rows.length > MOST_ROWS && '\n…');
}

/**
 * @param {DrawDetails['stages'][0]} stage
 * @param {number} draw
 */
function stageInputs({stage, uniforms, textures}, draw) {
    return section(`Inputs of the ${stage} stage`,
        factList(textures.map(({name, texture, filter, wrap}) => [name, make('div', {},
            texture !== undefined && textureButton(texture, draw, 0), make('small', {}, `${filter}, ${wrap}`))])),
        factList(uniforms.map((uniform) => [uniform.name, uniformText(uniform)])));
}

function markShownTexture() {
    const shown = current.lens?.kind === 'texture' ? `${current.lens.texture}` : '';
    for (const button of details.querySelectorAll('button')) button.ariaPressed = `${button.dataset.texture === shown}`;
}

async function showDetails() {
    const number = list.selectedIndex;
    if (number < 0) return fill(details, make('p', {class: 'hint'}, 'Choose a draw to see the frame as far as that.'));
    /** @type {DrawDetails} */
    const draw = await askJson('capture', {draw: number});
    if (number !== list.selectedIndex) return;
    const pass = capture.passes[draw.pass];
    fill(details,
        section('Targets', ...targetsOf(pass).map((texture) => textureButton(texture, number, pass.layer))),
        section('Draw', factList([
            ['Object', draw.object], ['Material', draw.material], ['Shader', draw.shader], ['Pass', draw.shader_pass],
            ['Light mode', draw.light_mode], ['Light', draw.light],
            ['Keywords', make('div', {class: 'chips'},
                ...draw.keywords.map((keyword) => make('span', {class: 'chip'}, keyword)))],
            ['Mesh', `${draw.mesh.vertices} vertices, ${counted(draw.faces, 'face')}`],
            ['Instances', draw.instances > 1 && `${draw.instances}`], ['Attributes', draw.mesh.attributes.join(' ')],
        ])),
        section('State', factList(Object.entries(draw.state))),
        ...draw.stages.map((stage) => stageInputs(stage, number)));
    markShownTexture();
}

/** @param {number} wanted The target that is being looked at stays, within one pass. */
function selectDraw(wanted) {
    if (!capture.draws.length) return;
    const number = list.selectedIndex = stepper.valueAsNumber = clamp(wanted, 0, capture.draws.length - 1);
    const pass = capture.passes[capture.draws[number].pass];
    const targets = targetsOf(pass);
    const shown = current.lens?.texture ?? -1;
    const shownPass = capture.draws[current.lens?.draw ?? 0]?.pass;
    const staysOnTarget = targets.includes(shown) && capture.passes[shownPass] === pass;
    if (targets.length) showTexture(staysOnTarget ? shown : targets[0], number, pass.layer);
    showDetails();
}

/** @param {number} step */
export const stepDraw = (step) =>
    selectDraw(list.selectedIndex < 0 && step < 0 ? Infinity : list.selectedIndex + step);

export async function listDraws() {
    if (current.panel !== 'frame') return;
    capture = await askJson('capture');
    const chosen = list.selectedIndex; // which may have changed while the answer came
    fill(list);
    let group = make('optgroup');
    for (const draw of capture.draws) {
        const {name} = capture.passes[draw.pass];
        if (!group.parentNode || group.label !== name) group = list.appendChild(make('optgroup', {label: name}));
        group.append(make('option', {}, `${draw.draw}. ${drawTitle(draw)}`));
    }
    stepper.max = `${capture.draws.length - 1}`;
    list.size = clamp(capture.draws.length + list.childElementCount, 3, 12);
    list.selectedIndex = chosen;
    if (list.selectedIndex < 0) list.scrollTop = list.scrollHeight;
    stepper.valueAsNumber = list.selectedIndex < 0 ? capture.draws.length : chosen;
    showDetails();
}

export function startDraws() {
    list.addEventListener('change', () => selectDraw(list.selectedIndex));
    stepper.addEventListener('input', () => selectDraw(stepper.valueAsNumber));
    find('draw-before', HTMLButtonElement).addEventListener('click', () => stepDraw(-1));
    find('draw-after', HTMLButtonElement).addEventListener('click', () => stepDraw(1));
    on('lens', markShownTexture);
    on('settled', listDraws);
    on('panel', (panel) => {
        if (panel === 'frame') setPlaying(false);
        if (panel === 'material' && current.lens?.kind === 'texture') setLens(null);
        listDraws();
    });
}
