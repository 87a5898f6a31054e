// Builds elements. Text is only ever added as text, so no name from a file can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] A function listens to the event of that name; false leaves one out.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') element.addEventListener(name, /** @type {EventListener} */ (value));
        else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : `${value}`);
    }
    fill(element, ...children);
    return element;
}

/**
 * @param {Element} element
 * @param {...Child} children in place of those that it has
 */
export function fill(element, ...children) {
    element.replaceChildren(...children.filter(/** @returns {child is Node | string} */ (child) => Boolean(child)));
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} '${id}'`);
    return element;
}
