// The side panel. Each control shows the user's choice, or else the scene's own.
import {fill, find, make} from './dom.js';
import {applySize} from './picture.js';
import {choose, current, on, view} from './state.js';
import {colorOf, counted, fileName, hexOf} from './text.js';

const MOST_FILES = 300;

const form = find('settings', HTMLElement);

/** @returns {Record<string, unknown>} by the names of the controls */
function shownValues() {
    const scene = current.scene;
    const sun = {...scene?.own?.sun, ...view.sun};
    const chosen = Object.entries(view).filter(([, value]) => value !== undefined);
    return {
        ...scene?.own, mesh: '', lights: '', device: scene?.device, size: scene?.hasSize ? 'own' : 'window',
        ...Object.fromEntries(chosen), color: hexOf(sun.color ?? [1, 1, 1]), intensity: sun.intensity,
        shadows: sun.shadows,
    };
}

function showSettings() {
    const values = shownValues();
    for (const control of form.querySelectorAll('input')) {
        if (control.type === 'checkbox') control.checked = Boolean(values[control.name]);
        else control.value = `${values[control.name]}`;
    }
    for (const control of form.querySelectorAll('select')) control.value = `${values[control.name]}`;
    find('staging', HTMLFieldSetElement).hidden = !current.scene?.is_staged;
    find('sun', HTMLFieldSetElement).disabled =
        !current.scene?.own?.sun || ['point', 'spot', 'none'].includes(`${view.lights}`);
}

function showFiles() {
    const files = current.scene?.files ?? [];
    find('file-count', HTMLElement).textContent = `Watching ${counted(files.length, 'file')}`;
    fill(find('files', HTMLElement),
        ...files.slice(0, MOST_FILES).map((path) => make('li', {title: path}, fileName(path))),
        files.length > MOST_FILES && make('li', {}, '…'));
}

/** @param {HTMLInputElement} control A select has all that is read here too. */
function take({name, type, value, checked}) {
    const sunChanges = /** @type {Record<string, import('./state.js').Sun>} */ ({
        color: {color: colorOf(value)}, intensity: {intensity: Number(value)}, shadows: {shadows: checked},
    });
    if (name in sunChanges) choose({sun: {...view.sun, ...sunChanges[name]}});
    else if (name === 'samples') choose({samples: Number(value)});
    else choose({[name]: type === 'checkbox' ? checked : value || undefined});
    if (name === 'floor' && checked) choose({sun: {shadows: true, ...view.sun}});
    if (name === 'mesh') choose({camera: undefined});
    if (name === 'size') applySize();
    showSettings();
}

export function startSettings() {
    form.addEventListener('input', (event) => take(/** @type {HTMLInputElement} */ (event.target)));
    find('reset-sun', HTMLButtonElement).addEventListener('click', () => {
        choose({sun: undefined});
        showSettings();
    });
    on('scene', showSettings);
    on('scene', showFiles);
}
