// Asks the server. Requests go one at a time, each with the view as it is by then, so none can overtake another.
// The debuggers' answers are those of include/penumbra/tooling/debug.h, and the rest follow inspect.h.
import {view} from './state.js';

/**
 * @typedef {{severity: string, code: string, message: string, file: ?string, line: number, column: number,
 *     text: string}} Diagnostic
 * @typedef {{width: number, height: number, milliseconds: number, draws: number, triangles: number, loads: number,
 *     isLastGood: boolean, diagnostics: Diagnostic[]}} Frame
 * @typedef {{key: string, name: string, shader?: string, path?: string, obstacle?: string}} MaterialEntry
 * @typedef {{width: number, height: number, time: number, colorSpace: string, path: string, hdr: boolean,
 *     sky: boolean, fieldOfView: number, orthographicSize: number, position: number[], rotation: number[],
 *     samples: number, distance: number, sun: ?Required<import('./state.js').Sun>}} OwnChoices
 * @typedef {{input: string, device: string, hasSize: boolean, is_staged: boolean, files: string[],
 *     materials: MaterialEntry[], own?: OwnChoices}} Scene
 * @typedef {{name: string, label: string, type: string, default: number | number[] | string, range?: number[],
 *     attributes: {name: string, arguments: string}[], value: number[],
 *     texture?: {path?: string, width: number, height: number}}} Property
 * @typedef {{queue: number, keywords: string[], editor: string, properties: Property[]}} Material
 *
 * @typedef {number | boolean | string} Scalar
 * @typedef {{file: number, line: number, column: number, end_line: number, end_column: number}} Place
 * @typedef {{id: number, path: string, is_library: boolean}} SourceFile
 * @typedef {{name: string, type?: string, value: Scalar[]}} Named
 * @typedef {{draw: number, pass: number, object?: string, material?: string, shader: string, shader_pass: string,
 *     light_mode?: string, light?: string, keywords: string[], faces: number, instances: number}} Draw
 * @typedef {Draw & {mesh: {vertices: number, faces: number, topology: string, attributes: string[]},
 *     state: Record<string, string>, stages: {stage: string, uniforms: Named[],
 *     textures: {name: string, texture?: number, filter: string, wrap: string}[]}[]}} DrawDetails
 * @typedef {{name: string, width: number, height: number, layers: number, shape: string, format: string}} Texture
 * @typedef {{name: string, colors: number[], depth?: number, layer: number, first_draw: number,
 *     draw_count: number}} Pass
 * @typedef {{picture: number, textures: Texture[], passes: Pass[], draws: Draw[]}} Capture
 * @typedef {{kind: string, stage: string, vertex?: number, operation: string, place?: Place, user_place?: Place,
 *     is_hidden: boolean}} Fault
 * @typedef {Draw & {kind: 'fragment', pass_name: string, fragment: number, primitive: number, is_front: boolean,
 *     verdict: string, reason: string, depth: Scalar, depth_before?: Scalar, stencil_before?: number,
 *     stencil_after?: number, targets: {output?: Scalar[], before: Scalar[], after: Scalar[]}[],
 *     fault?: Fault}} Fragment
 * @typedef {Fragment | {kind: 'clear' | 'copy', pass_name?: string, after?: Scalar[], depth?: Scalar}} PixelEvent
 * @typedef {{color: Scalar[], files: SourceFile[], is_cut_short: boolean, events: PixelEvent[]}} PixelHistory
 * @typedef {{kind: 'value', place: Place, text: string, type: string, value: Scalar[], site: number, name?: string,
 *     members?: Named[]}} ValueStep
 * @typedef {{kind: 'call', place: Place, name: string, steps: Step[]}} CallStep
 * @typedef {{kind: 'loop', place: Place, turns: Step[][], turn_count: number}} LoopStep
 * @typedef {ValueStep | CallStep | LoopStep | {kind: 'discard', place: Place}} Step
 * @typedef {{stage: string, vertex?: number, inputs: Named[], outputs: Named[], steps: Step[],
 *     is_cut_short: boolean, fault?: Fault}} Run
 * @typedef {{files: SourceFile[], runs: Run[]}} Trace
 */

/** @param {Draw} draw What it keeps when the camera moves and the draws are numbered anew. */
export const likenessOf = (draw) =>
    JSON.stringify([draw.object, draw.material, draw.shader, draw.shader_pass, draw.light, draw.keywords, draw.faces]);

// The server has answered, and said no.
export class Refusal extends Error {}

/** @type {Promise<unknown>} */
let lastInLine = Promise.resolve();

/**
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(name, body, signal) {
    const response = await fetch(name, {method: 'POST', body: JSON.stringify(body), signal});
    if (!response.ok) throw new Refusal(await response.text());
    return response;
}

/**
 * @param {string} name
 * @param {object} [body]
 */
export function ask(name, body = {}) {
    const answer = lastInLine.then(() => post(name, {...body, view}));
    lastInLine = answer.catch(() => {});
    return answer;
}

/**
 * @param {string} name
 * @param {object} [body]
 * @returns {Promise<any>} in the shape that the caller declares
 */
export async function askJson(name, body) {
    return (await ask(name, body)).json();
}

const SPARE_BYTES = 4096;
let pictureBytes = new ArrayBuffer(0);

/**
 * Reads into the same memory each time, since fresh megabytes for each frame cost more than drawing it.
 * @param {Response} response
 */
async function readPicture(response) {
    let reader;
    try {
        reader = /** @type {ReadableStream} */ (response.body).getReader({mode: 'byob'});
    } catch { // Safari has no such reader
        return new Uint8Array(await response.arrayBuffer());
    }
    const size = Number(response.headers.get('Content-Length'));
    if (pictureBytes.byteLength <= size) pictureBytes = new ArrayBuffer(size + SPARE_BYTES);
    for (let filled = 0; ;) {
        const {value, done} = await reader.read(new Uint8Array(pictureBytes, filled));
        if (value) pictureBytes = value.buffer;
        filled += value?.length ?? 0;
        if (done) return new Uint8Array(pictureBytes, 0, filled);
    }
}

/**
 * A picture comes as the length of its header in 8 digits, the header, and RGBA bytes. It lasts until the next.
 * @param {string} name
 * @param {object} [body]
 * @returns {Promise<{header: any, image: ?ImageData}>}
 */
export async function askPicture(name, body) {
    const bytes = await readPicture(await ask(name, body));
    const decoder = new TextDecoder();
    const length = Number(decoder.decode(bytes.subarray(0, 8)));
    const header = JSON.parse(decoder.decode(bytes.subarray(8, 8 + length)));
    const pixels = new Uint8ClampedArray(bytes.buffer, 8 + length, header.width * header.height * 4);
    return {header, image: header.width ? new ImageData(pixels, header.width) : null};
}

/**
 * Waits a while for the count of the files' changes to differ from `seen`, and gives it.
 * @param {number} seen
 * @param {AbortSignal} signal
 * @returns {Promise<number>}
 */
export async function awaitChange(seen, signal) {
    return (await post('change', {seen}, signal)).json();
}
