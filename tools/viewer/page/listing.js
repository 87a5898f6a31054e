// Source text with the values of one run beside each line. A call opens beneath its line, and a loop shows one turn.
import {fill, make} from './dom.js';
import {fileName, scalarsText, swatch} from './text.js';

/**
 * @typedef {import('./server.js').Step} Step
 * @typedef {import('./server.js').ValueStep} ValueStep
 * @typedef {import('./server.js').Place} Place
 * @typedef {object} Reader What all the listings of one run share.
 * @property {(import('./server.js').SourceFile & {lines: string[]})[]} files
 * @property {boolean} showsLibrary
 * @property {Place} [fault]
 * @property {Set<object>} opened calls, the members of structs, and the first steps of lines whose parts show
 * @property {Map<Step, number>} turns the one that each loop shows
 * @property {(step: ?ValueStep) => void} onHover
 * @property {(step: ValueStep) => void} onChoose
 * @property {() => void} onChange
 */

const LONGEST_GAP = 6;
const TOKENS = new RegExp([
    String.raw`(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))`,
    String.raw`(?<number>(?:\b\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[fhu]?)`,
    String.raw`\b(?<keyword>if|else|for|while|do|return|break|continue|discard|switch|case|struct|const|static|` +
        String.raw`in|out|inout|inline|void|true|false|(?:float|half|fixed|u?int|bool|vec|mat)(?:\d(?:x\d)?)?)\b`,
].join('|'), 'g');

/** @param {string} text */
const indentOf = (text) => text.replaceAll('\t', '    ').search(/\S|$/);

/** @param {ValueStep} step */
export function valueText({value, members}) {
    return members ? `{${members.map((member) => `${member.name} ${scalarsText(member.value)}`).join(', ')}}` :
        scalarsText(value);
}

/** @param {import('./server.js').Scalar[]} scalars */
export const hasNoNumber = (scalars) => scalars.some((scalar) => typeof scalar === 'string');

/**
 * @param {'button' | 'span'} tag
 * @param {Record<string, unknown>} attributes
 * @param {import('./server.js').Named} named
 */
function valueChip(tag, attributes, {name, type = '', value}) {
    const looksLikeColor = /^\D+[34]$/.test(type) && value.every((each) => Number(each) >= 0 && Number(each) <= 1);
    return make(tag, {class: `value${hasNoNumber(value) ? ' faulty' : ''}`, ...attributes},
        make('span', {class: 'name'}, name), looksLikeColor && swatch(value), scalarsText(value));
}

/**
 * @param {Reader} reader
 * @param {ValueStep} step
 */
function valueButton(reader, step) {
    const name = step.name ?? step.text;
    if (step.members) return opener(reader, step.members, step, 'call', `${name} {…}`, `The members of ${name}`);
    return valueChip('button', {
        'title': `${step.type}: see it across the object`, 'data-focus': `value ${step.site}`,
        'click': () => reader.onChoose(step),
    }, {...step, name});
}

/**
 * The line, cut wherever a token or an expression starts or ends. Each piece stands for the innermost expression.
 * @param {Reader} reader
 * @param {string} text
 * @param {ValueStep[]} values
 * @param {number} margin the indentation that is left out
 */
function codeOf(reader, text, values, margin) {
    const characters = Array.from(text);
    const kinds = characters.map(() => '');
    for (const {0: token, index, groups = {}} of text.matchAll(TOKENS)) {
        const start = characters.length === text.length ? index : Array.from(text.slice(0, index)).length;
        kinds.fill(Object.keys(groups).find((kind) => groups[kind]) ?? '', start, start + Array.from(token).length);
    }
    /** @param {ValueStep} step */
    const endOf = ({place}) => place.end_line > place.line ? characters.length : place.end_column - 1;
    /** @type {(?ValueStep)[]} */
    const owners = characters.map(() => null);
    for (const step of values.toSorted((a, b) => endOf(b) - b.place.column - (endOf(a) - a.place.column))) {
        owners.fill(step, step.place.column - 1, endOf(step));
    }
    /** @type {{start: number, element: HTMLElement}[]} */
    const pieces = [];
    /** @param {?ValueStep} step */
    const hover = (step) => {
        reader.onHover(step);
        for (const {start, element} of pieces) {
            element.classList.toggle('lit', step !== null && start >= step.place.column - 1 && start < endOf(step));
        }
    };
    for (let start = text.search(/\S|$/), end = start + 1; start < characters.length; start = end++) {
        const step = owners[start];
        while (end < characters.length && owners[end] === step && kinds[end] === kinds[start]) end++;
        const listeners = step && {pointerenter: () => hover(step), click: () => reader.onChoose(step)};
        const element = make('span', {class: `${kinds[start]}${step ? ' expression' : ''}`, ...listeners},
            characters.slice(start, end).join(''));
        pieces.push({start, element});
    }
    const code = make('code', {pointerleave: () => hover(null)}, ...pieces.map(({element}) => element));
    code.style.paddingLeft = `${Math.max(indentOf(text) - margin, 0)}ch`;
    return code;
}

/**
 * @param {Reader} reader
 * @param {object} opens
 * @param {Step} step
 * @param {string} kind
 * @param {string} text
 * @param {string} label
 */
function opener(reader, opens, step, kind, text, label) {
    return make('button', {
        'class': kind, 'aria-label': label, 'title': label, 'aria-expanded': `${reader.opened.has(opens)}`,
        'data-focus': `${label} ${JSON.stringify(step.place)}`,
        'click': () => {
            if (!reader.opened.delete(opens)) reader.opened.add(opens);
            reader.onChange();
        },
    }, text);
}

/**
 * @param {Reader} reader
 * @param {import('./server.js').LoopStep} loop
 */
function turnChooser(reader, loop) {
    const field = make('input', {
        'type': 'number', 'min': 1, 'max': loop.turns.length, 'value': (reader.turns.get(loop) ?? 0) + 1,
        'data-focus': `loop ${JSON.stringify(loop.place)}`,
        'change': () => {
            if (loop.turns[field.valueAsNumber - 1]) reader.turns.set(loop, field.valueAsNumber - 1);
            reader.onChange();
        },
    });
    const leftOut = loop.turn_count > loop.turns.length ? ` (${loop.turns.length} are kept)` : '';
    return make('label', {class: 'turn'}, 'turn', field, `of ${loop.turn_count}${leftOut}`);
}

/**
 * @param {Reader} reader
 * @param {Step} step
 */
function annotation(reader, step) {
    if (step.kind === 'value') return Boolean(step.name) && valueButton(reader, step);
    if (step.kind === 'call') return opener(reader, step, step, 'call', step.name, `Step into ${step.name}`);
    if (step.kind === 'loop') return step.turns.length > 0 && turnChooser(reader, step);
    return make('span', {class: 'fault'}, 'discarded here');
}

/**
 * @param {Reader} reader
 * @param {number} file
 * @param {number} line
 * @param {Step[]} steps those that start on it
 * @param {number} margin
 * @returns {HTMLElement[]}
 */
function lineRows(reader, file, line, steps, margin) {
    const values = steps.filter((step) => step.kind === 'value');
    const hasFault = reader.fault?.file === file && reader.fault.line === line;
    // A line that assigns nothing, such as a condition, shows the last that it worked out.
    const result = values.some(({name}) => name) ? undefined : values.at(-1);
    const loopsFirst = steps.toSorted((a, b) => Number(b.kind === 'loop') - Number(a.kind === 'loop'));
    const row = make('div', {class: `line${steps.length ? '' : ' idle'}${hasFault ? ' at-fault' : ''}`},
        values.length ? opener(reader, values[0], values[0], 'number', `${line}`, `Every value on line ${line}`) :
            make('span', {class: 'number'}, `${line}`),
        codeOf(reader, reader.files[file].lines[line - 1] ?? '', values, margin),
        make('div', {class: 'values'}, ...loopsFirst.map((step) => annotation(reader, step)),
            result && valueButton(reader, result)));
    const parts = reader.opened.has(values[0]) ?
        [make('div', {class: 'nested values'}, ...values.map((step) => valueButton(reader, step)))] : [];
    const calls = steps.filter((step) => step.kind === 'call').filter((step) => reader.opened.has(step));
    const called = calls.map((call) => make('div', {class: 'nested'}, listing(reader, call.steps, call.name)));
    const structs = values.flatMap(({members, name, text}) => members && reader.opened.has(members) ?
        make('div', {class: 'nested values'},
            ...members.map((each) => valueChip('span', {}, {...each, name: `${name ?? text}.${each.name}`}))) : []);
    return [row, ...parts, ...structs, ...called];
}

/**
 * @param {Reader} reader
 * @param {Step[]} steps
 * @returns {Step[]} with each loop followed by the turn that it shows
 */
function inShownTurns(reader, steps) {
    return steps.flatMap((step) =>
        step.kind === 'loop' ? [step, ...inShownTurns(reader, step.turns[reader.turns.get(step) ?? 0] ?? [])] : step);
}

/**
 * @param {Reader} reader
 * @param {number} file
 * @param {Map<number, Step[]>} byLine
 */
function fileRows(reader, file, byLine) {
    const lines = [...byLine.keys()].sort((a, b) => a - b);
    const margin = Math.min(...lines.map((line) => indentOf(reader.files[file].lines[line - 1] ?? '')));
    return lines.flatMap((line, index) => {
        const gap = index ? line - lines[index - 1] - 1 : 0;
        const between = gap > LONGEST_GAP ? [make('div', {class: 'gap'}, '⋯')] :
            Array.from({length: gap}, (_, idle) => lineRows(reader, file, line - gap + idle, [], margin)[0]);
        return [...between, ...lineRows(reader, file, line, byLine.get(line) ?? [], margin)];
    });
}

/**
 * The library's lines are left out unless they are asked for, but not the user's functions that they call.
 * @param {Reader} reader
 * @param {Step[]} steps
 * @param {string} [name] of their function
 * @returns {HTMLElement}
 */
export function listing(reader, steps, name) {
    /** @type {Map<number, Map<number, Step[]>>} */
    const byFile = new Map();
    const calledByLibrary = [];
    for (const step of inShownTurns(reader, steps)) {
        const {file, line} = step.place;
        if (reader.files[file].is_library && !reader.showsLibrary) {
            if (step.kind === 'call') calledByLibrary.push(listing(reader, step.steps, step.name));
            continue;
        }
        const byLine = byFile.get(file) ?? new Map();
        byFile.set(file, byLine.set(line, [...byLine.get(line) ?? [], step]));
    }
    const element = make('div', {class: 'listing'});
    fill(element, ...[...byFile].flatMap(([file, byLine]) => [
        make('h3', {title: reader.files[file].path}, name && make('b', {}, `${name} `),
            fileName(reader.files[file].path)),
        ...fileRows(reader, file, byLine),
    ]), ...calledByLibrary);
    return element;
}
