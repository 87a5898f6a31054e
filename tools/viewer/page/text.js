// Names, numbers and colours as the page writes them.
import {make} from './dom.js';

/** @typedef {import('./server.js').Scalar} Scalar */

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf('/') + 1);

/** @param {string} path */
export const fileStem = (path) => fileName(path).replace(/\.[a-z]+$/i, '');

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Scalar} scalar */
export function scalarText(scalar) {
    return typeof scalar === 'number' && !Number.isInteger(scalar) ? `${Number(scalar.toPrecision(4))}` : `${scalar}`;
}

/** @param {Scalar[]} scalars */
export function scalarsText(scalars) {
    return scalars.length === 1 ? scalarText(scalars[0]) : `(${scalars.map(scalarText).join(', ')})`;
}

/** @param {Scalar[]} color */
export function hexOf(color) {
    const bytes = color.slice(0, 3).map((channel) => Math.round(clamp(Number(channel) || 0, 0, 1) * 255));
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** @param {string} hex */
export const colorOf = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);

/** @param {Scalar[]} color */
export function swatch(color) {
    const element = make('span', {'class': 'swatch', 'aria-hidden': 'true'});
    element.style.background = hexOf(color);
    return element;
}

/** @param {[string, import('./dom.js').Child][]} facts Those without a value are left out. */
export function factList(facts) {
    const list = make('dl', {class: 'facts'});
    for (const [name, value] of facts) {
        if (value) list.append(make('dt', {title: name}, name), make('dd', {}, value));
    }
    return list;
}
