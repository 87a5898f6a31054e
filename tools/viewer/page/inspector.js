// The material panel. Rows are made only as they are scrolled to, so thousands of properties cost no more than fifty.
import {controlFor} from './controls.js';
import {fill, find, make} from './dom.js';
import {readDrawers} from './drawers.js';
import {askJson, Refusal} from './server.js';
import {current, dropEdits, edit, endStep, on, view} from './state.js';
import {toast} from './status.js';
import {clamp, counted, fileName, fileStem} from './text.js';

const ROWS_AT_ONCE = 50;

/** @typedef {import('./controls.js').Subject & {words: string, section: string}} Entry */

const menu = find('materials', HTMLSelectElement);
const filter = find('filter', HTMLInputElement);
const showsHidden = find('show-hidden', HTMLInputElement);
const list = find('properties', HTMLElement);
const listEnd = find('properties-end', HTMLElement);
const saveDialog = find('save-dialog', HTMLDialogElement);
const saveName = find('save-name', HTMLInputElement);

/** @type {Entry[]} */
let entries = [];
/** @type {Entry[]} */
let matching = [];
/** @type {(() => void)[]} One for each row that has been made. */
let showers = [];
let layout = '';
/** @type {Set<string>} */
let editedNames = new Set();
/** @type {Map<string, string>} The name that each material without a file of its own was last saved under. */
const savedNames = new Map();

const chosenMaterial = () => current.scene?.materials.find(({key}) => key === menu.value);

/**
 * @param {Entry} entry
 * @param {Entry} [before]
 */
function makeRow(entry, before) {
    const {property: {name}, drawers, material} = entry;
    const control = controlFor(entry);
    const reset = make('button', {
        'class': 'reset', 'title': 'Undo the changes to this', 'aria-label': `Revert ${drawers.label}`,
        'click': () =>
            dropEdits((change) => change.material === material && [name, drawers.keyword].includes(change.name)),
    }, '↺');
    const row = make('div', {class: 'property', input: () => show(), change: endStep},
        make('span', {class: 'name', title: `${drawers.label} (${name})`}, drawers.label), reset, ...control.parts);
    function show() {
        control.show();
        row.classList.toggle('edited', editedNames.has(name));
    }
    showers.push(show);
    show();
    const headers = drawers.headers.length || entry.section === (before?.section ?? '') ? drawers.headers :
        [entry.section];
    const space = make('div');
    space.style.height = `${clamp(drawers.space, 0, 60)}px`;
    list.append(space, ...headers.map((header) => make('h3', {}, header)), row);
}

function addRows() {
    for (const end = Math.min(showers.length + ROWS_AT_ONCE, matching.length); showers.length < end;) {
        makeRow(matching[showers.length], matching[showers.length - 1]);
    }
    // Observing anew tells whether the end is still in sight.
    endWatcher.unobserve(listEnd);
    if (showers.length < matching.length) endWatcher.observe(listEnd);
}

const endWatcher = new IntersectionObserver(([end]) => end.isIntersecting && addRows(),
    {root: list.parentElement, rootMargin: '400px'});

function listRows() {
    const words = filter.value.toLowerCase().split(/\s+/);
    matching = entries.filter((entry) =>
        (showsHidden.checked || !entry.drawers.isHidden) && words.every((word) => entry.words.includes(word)));
    showers = [];
    fill(list);
    addRows();
    listEnd.textContent = !entries.length ? 'No properties' :
        matching.length < entries.length ? `${matching.length} of ${entries.length} properties` : '';
}

/**
 * @param {string} name
 * @param {import('./state.js').Edit['kind']} kind
 * @param {unknown} value
 */
function report(name, kind, value) {
    edit({material: menu.value, name, kind, value});
    editedNames.add(name);
}

/** @param {import('./server.js').Material} material */
function showProperties({properties, editor}) {
    const declarations = properties.map((each) => [each.name, each.label, each.type, each.range, each.attributes]);
    const newLayout = JSON.stringify([menu.value, editor, declarations]);
    // The rows stay while they can, and so does the keyboard's place among them.
    if (newLayout === layout) {
        entries.forEach((entry, index) => entry.property = properties[index]);
        showers.forEach((show) => show());
        return;
    }
    layout = newLayout;
    let section = '';
    entries = properties.map((property) => {
        const drawers = readDrawers(property, editor);
        section = drawers.headers.at(-1) ?? section;
        return {
            property, drawers, section, material: menu.value,
            words: `${property.name} ${drawers.label} ${section}`.toLowerCase(),
            report: (kind, value, name = property.name) => report(name, kind, value),
        };
    });
    listRows();
}

/**
 * @param {string} keyword
 * @param {boolean} isEnabled
 */
function setKeyword(keyword, isEnabled) {
    report(keyword, 'keyword', isEnabled);
    endStep();
}

/** @param {import('./server.js').Material} material */
function showSwitches({keywords, queue}) {
    find('queue', HTMLInputElement).value = queue < 0 ? '' : `${queue}`;
    fill(find('keywords', HTMLElement), ...[...new Set(keywords)].map((keyword) => make('button', {
        'class': 'chip', 'aria-label': `Disable ${keyword}`, 'click': () => setKeyword(keyword, false),
    }, `${keyword} ×`)));
}

async function refresh() {
    const chosen = chosenMaterial();
    const edits = view.edits;
    editedNames = new Set(Object.values(edits).filter(({material}) => material === menu.value).map(({name}) => name));
    find('material-tools', HTMLFieldSetElement).disabled = !chosen?.shader;
    find('revert', HTMLButtonElement).disabled = !editedNames.size;
    find('save-as', HTMLButtonElement).hidden = Boolean(chosen?.obstacle) && !savedNames.has(menu.value);
    find('changes', HTMLElement).textContent = editedNames.size ? counted(editedNames.size, 'change') : '';
    find('shader', HTMLElement).textContent = chosen ? chosen.shader ?? 'Its shader is missing' : 'No material';
    /** @type {import('./server.js').Material} */
    const material = chosen ? await askJson('material', {material: chosen.key}) :
        {queue: -1, keywords: [], editor: '', properties: []};
    // A later edit will ask again.
    if (edits !== view.edits || chosen?.key !== chosenMaterial()?.key) return;
    showProperties(material);
    showSwitches(material);
}

function listMaterials() {
    const chosen = menu.value;
    const materials = current.scene?.materials ?? [];
    fill(menu, ...materials.map(({key, name}) => make('option', {value: key}, key.endsWith(' #1') ? name : key)));
    if (materials.some(({key}) => key === chosen)) menu.value = chosen;
    refresh();
}

const revert = () => dropEdits(({material}) => material === menu.value);

function askForName() {
    const chosen = chosenMaterial();
    if (!chosen) return;
    saveName.value = `${fileStem(chosen.name) || 'Material'}${chosen.path ? ' copy' : ''}.mat`;
    find('save-reason', HTMLElement).textContent = chosen.path && chosen.obstacle ?
        `This material needs a new file beside its own, since ${chosen.obstacle}.` :
        `It is written beside ${fileName(chosen.path ?? current.scene?.input ?? '')}.`;
    fill(find('save-fault', HTMLElement));
    saveDialog.showModal();
}

/** @param {string} name */
async function saveAs(name) {
    const {path} = await askJson('save', {material: menu.value, name});
    savedNames.set(menu.value, name);
    toast(`Saved ${path}`);
    refresh();
}

export async function saveMaterial() {
    const chosen = chosenMaterial();
    const name = savedNames.get(menu.value);
    if (!chosen || chosen.obstacle) return name ? saveAs(name) : askForName();
    await askJson('save', {material: chosen.key});
    toast(`Saved ${chosen.path}`);
    dropEdits(({material}) => material === chosen.key);
}

/** @param {Event} event */
async function submitName(event) {
    event.preventDefault();
    try {
        await saveAs(saveName.value.replace(/(\.mat)?$/i, '.mat'));
        saveDialog.close();
    } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        find('save-fault', HTMLElement).textContent = error.message;
    }
}

export function startInspector() {
    const queue = find('queue', HTMLInputElement);
    const newKeyword = find('new-keyword', HTMLInputElement);
    menu.addEventListener('change', refresh);
    filter.addEventListener('input', listRows);
    showsHidden.addEventListener('input', listRows);
    queue.addEventListener('change', () => {
        report('render queue', 'queue', queue.value ? queue.valueAsNumber : -1);
        endStep();
    });
    newKeyword.addEventListener('change', () => {
        newKeyword.value.match(/\w+/g)?.forEach((keyword) => setKeyword(keyword, true));
        newKeyword.value = '';
    });
    find('revert', HTMLButtonElement).addEventListener('click', revert);
    find('save', HTMLButtonElement).addEventListener('click', saveMaterial);
    find('save-as', HTMLButtonElement).addEventListener('click', askForName);
    saveDialog.addEventListener('submit', submitName);
    on('scene', listMaterials);
    on('edits', refresh);
}
