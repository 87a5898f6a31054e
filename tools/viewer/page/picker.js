// The dialog that chooses a picture for a texture property.
import {fill, find, make} from './dom.js';
import {askJson} from './server.js';
import {fileName} from './text.js';

const MOST_SHOWN = 200;

/**
 * @param {string} label
 * @returns {Promise<string | null | undefined>} a path, null for none, or undefined if it was closed
 */
export async function pickPicture(label) {
    /** @type {string[]} */
    const paths = await askJson('pictures');
    const dialog = find('picker', HTMLDialogElement);
    const filter = find('picker-filter', HTMLInputElement);
    /** @type {string | null | undefined} */
    let chosen;
    /** @param {?string} path */
    const entry = (path) => make('button', {
        click() {
            chosen = path;
            dialog.close();
        },
    }, path ? fileName(path) : 'None', make('small', {}, path ?? 'the shader’s default'));
    const list = () => {
        const found = paths.filter((path) => path.toLowerCase().includes(filter.value.toLowerCase()));
        fill(find('picker-list', HTMLElement), entry(null), ...found.slice(0, MOST_SHOWN).map(entry),
            found.length > MOST_SHOWN && make('p', {class: 'hint'}, 'There are more; type part of a name.'),
            !paths.length && make('p', {class: 'hint'}, 'There is no picture in the project, or beside the input.'));
    };
    find('picker-title', HTMLElement).textContent = label;
    Object.assign(filter, {value: '', oninput: list});
    list();
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener('close', resolve, {once: true}));
    return chosen;
}
