// The control for each kind of property. It reports changes as they happen; the 'change' event ends a step.
import {fill, make} from './dom.js';
import {pickPicture} from './picker.js';
import {ask} from './server.js';
import {colorOf, fileName, hexOf} from './text.js';

/**
 * @typedef {import('./server.js').Property} Property
 * @typedef {object} Subject
 * @property {Property} property with the value that is shown
 * @property {import('./drawers.js').Drawers} drawers
 * @property {string} material its key
 * @property {(kind: import('./state.js').Edit['kind'], value: unknown, name?: string) => void} report
 * @typedef {{parts: import('./dom.js').Child[], show: () => void}} Control The first part stands beside the label.
 */

/** @param {number} number */
const rounded = (number) => Number(number.toPrecision(5));

/**
 * @param {Subject} subject
 * @param {number[]} numbers
 */
function setNumbers(subject, numbers) {
    subject.property.value = numbers;
    subject.report(typeof subject.property.default === 'string' ? 'placement' : 'numbers', numbers);
}

/**
 * A field for one of the value's numbers.
 * @param {Subject} subject
 * @param {number} index
 * @param {string} [part] such as "X"
 */
function numberField(subject, index, part = '') {
    const {label, isWhole} = subject.drawers;
    const field = make('input', {
        'type': 'number', 'step': isWhole ? 1 : 'any', 'aria-label': `${label} ${part}`.trim(),
        'input': () => {
            const typed = isWhole ? Math.round(field.valueAsNumber) : field.valueAsNumber;
            if (Number.isFinite(typed)) setNumbers(subject, subject.property.value.with(index, typed));
        },
    });
    // What is being typed, such as "1.", stays as it is.
    const show = () => {
        const number = subject.property.value[index];
        if (document.activeElement !== field || Math.fround(Number(field.value)) !== Math.fround(number)) {
            field.value = `${Number.isInteger(number) ? number : rounded(number)}`;
        }
    };
    return {field, show};
}

/**
 * @param {Subject} subject
 * @param {string[]} parts
 */
function numberFields(subject, parts) {
    const fields = parts.map((part, index) => numberField(subject, index, part));
    return {
        labelled: fields.map(({field}, index) => make('label', {class: 'part'}, parts[index].slice(-1), field)),
        show: () => fields.forEach(({show}) => show()),
    };
}

/**
 * @param {Subject} subject
 * @returns {Control}
 */
function numberControl(subject) {
    const {field, show} = numberField(subject, 0);
    return {parts: [field], show};
}

/**
 * @param {Subject} subject
 * @returns {Control}
 */
function rangeControl(subject) {
    const {label, power, isWhole} = subject.drawers;
    /** @type {(number: number, exponent: number) => number} */
    const raised = (number, exponent) => Math.sign(number) * Math.abs(number) ** exponent;
    const ends = (subject.property.range ?? [0, 1]).map((end) => raised(end, 1 / power));
    const {field, show} = numberField(subject, 0, 'value');
    const slider = make('input', {
        'type': 'range', 'min': Math.min(...ends), 'max': Math.max(...ends), 'step': isWhole ? 1 : 'any',
        'aria-label': label,
        'input': () => setNumbers(subject, [(isWhole ? Math.round : rounded)(raised(slider.valueAsNumber, power))]),
    });
    return {
        parts: [make('div', {class: 'slider'}, slider, field)],
        show() {
            show();
            slider.value = `${raised(subject.property.value[0], 1 / power)}`;
            slider.ariaValueText = field.value;
        },
    };
}

/**
 * @param {Subject} subject
 * @returns {Control}
 */
function toggleControl(subject) {
    const box = make('input', {
        'type': 'checkbox', 'aria-label': subject.drawers.label,
        'input': () => {
            setNumbers(subject, [Number(box.checked)]);
            if (subject.drawers.keyword) subject.report('keyword', box.checked, subject.drawers.keyword);
        },
    });
    return {parts: [box], show: () => box.checked = subject.property.value[0] !== 0};
}

/**
 * @param {Subject} subject
 * @returns {Control}
 */
function menuControl(subject) {
    const menu = make('select', {
        'aria-label': subject.drawers.label, 'input': () => setNumbers(subject, [Number(menu.value)]),
    }, ...(subject.drawers.options ?? []).map(([name, value]) => make('option', {value}, name)));
    const show = () => {
        const value = `${subject.property.value[0]}`;
        if (![...menu.options].some((option) => option.value === value)) menu.append(make('option', {value}, value));
        menu.value = value;
    };
    return {parts: [menu], show};
}

/**
 * An HDR colour is shown as an ordinary one and an intensity in stops.
 * @param {Subject} subject
 * @returns {Control}
 */
function colorControl(subject) {
    const {label, isHdr} = subject.drawers;
    const {labelled, show} = numberFields(subject, ['R', 'G', 'B', 'A']);
    const stopsOf = () => isHdr ? Math.log2(Math.max(...subject.property.value.slice(0, 3), 1)) : 0;
    const baseOf = () => subject.property.value.slice(0, 3).map((channel) => channel / 2 ** stopsOf());
    /** @type {(base: number[], stops: number) => void} */
    const setColor = (base, stops) =>
        setNumbers(subject, [...base.map((channel) => rounded(channel * 2 ** stops)), subject.property.value[3]]);
    const well = make('input', {
        'type': 'color', 'aria-label': label, 'input': () => setColor(colorOf(well.value), stopsOf()),
    });
    const intensity = make('input', {
        'type': 'range', 'min': 0, 'max': 10, 'step': 0.05, 'aria-label': `${label} intensity`,
        'title': 'Intensity, in stops',
        'input': () => {
            const brightest = Math.max(...baseOf());
            setColor(baseOf().map((channel) => brightest ? channel / brightest : 0), intensity.valueAsNumber);
        },
    });
    return {
        parts: [make('div', {class: 'color'}, well, isHdr && make('small', {}, 'HDR'), isHdr && intensity),
            make('div', {class: 'parts'}, ...labelled)],
        show() {
            show();
            well.value = hexOf(baseOf());
            intensity.value = `${stopsOf()}`;
        },
    };
}

/**
 * @param {Subject} subject
 * @returns {Control}
 */
function vectorControl(subject) {
    const {labelled, show} = numberFields(subject, ['X', 'Y', 'Z', 'W']);
    return {parts: [make('span'), make('div', {class: 'parts'}, ...labelled)], show};
}

/**
 * @param {Subject} subject
 * @param {HTMLCanvasElement} canvas
 */
async function drawThumbnail({material, property}, canvas) {
    const png = await (await ask('thumbnail', {material, name: property.name})).blob();
    if (!png.size) return;
    const bitmap = await createImageBitmap(png);
    Object.assign(canvas, {width: bitmap.width, height: bitmap.height});
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
    bitmap.close();
}

/**
 * @param {Subject} subject
 * @returns {Control}
 */
function textureControl(subject) {
    const {label, hasPlacement, isNormalMap} = subject.drawers;
    const {labelled, show} = numberFields(subject, ['tiling X', 'tiling Y', 'offset X', 'offset Y']);
    const button = make('button', {
        'class': 'texture', 'aria-label': `Choose ${label}`,
        'click': async () => {
            const path = await pickPicture(label);
            if (path === undefined) return;
            subject.report('picture', path);
            button.dispatchEvent(new Event('change', {bubbles: true}));
        },
    });
    const placement = make('div', {class: 'placement'},
        make('span', {}, 'Tiling'), ...labelled.slice(0, 2), make('span', {}, 'Offset'), ...labelled.slice(2));
    /** @type {Property['texture'] | null} */
    let drawn = null;
    function showTexture() {
        const {texture, type, default: fallback} = subject.property;
        if (texture === drawn) return;
        drawn = texture;
        const canvas = button.querySelector('canvas') ?? make('canvas');
        const about = texture ? `${texture.width}×${texture.height}` : `${fallback || 'grey'}`;
        fill(button, canvas, make('span', {title: texture?.path ?? ''},
            texture ? fileName(texture.path ?? 'Texture') : 'None',
            make('small', {}, `${isNormalMap ? 'Normal map' : type} · ${about}`)));
        if (texture) drawThumbnail(subject, canvas);
        else canvas.width = 1;
    }
    return {
        parts: [button, hasPlacement && placement],
        show() {
            show();
            showTexture();
        },
    };
}

/**
 * @param {Subject} subject
 * @returns {Control}
 */
export function controlFor(subject) {
    const {property, drawers} = subject;
    if (typeof property.default === 'string') return textureControl(subject);
    if (property.type === 'Color') return colorControl(subject);
    if (property.type === 'Vector') return vectorControl(subject);
    if (drawers.isToggle) return toggleControl(subject);
    if (drawers.options) return menuControl(subject);
    return property.range ? rangeControl(subject) : numberControl(subject);
}
