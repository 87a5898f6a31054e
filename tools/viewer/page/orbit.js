// Turns the camera about a pivot, in Unity's space: left-handed, with y up and angles in degrees.
import {find} from './dom.js';
import {choose, current, view} from './state.js';
import {clamp} from './text.js';

const DEGREES_PER_PIXEL = 0.35;
const CLICK_PIXELS = 4;

const sheet = find('sheet', HTMLElement);

/** @param {number} degrees */
const radians = (degrees) => degrees * Math.PI / 180;

/** @param {number[]} rotation */
function axesOf([pitch, yaw]) {
    const [sinPitch, cosPitch] = [Math.sin(radians(pitch)), Math.cos(radians(pitch))];
    const [sinYaw, cosYaw] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))];
    return {
        right: [cosYaw, 0, -sinYaw],
        up: [sinPitch * sinYaw, cosPitch, sinPitch * cosYaw],
        forward: [cosPitch * sinYaw, -sinPitch, cosPitch * cosYaw],
    };
}

/**
 * @param {number[]} point
 * @param {number[]} direction
 * @param {number} length
 */
const moved = (point, direction, length) => point.map((coordinate, axis) => coordinate + direction[axis] * length);

/**
 * @param {number[]} rotation
 * @param {number} across in pixels
 * @param {number} down
 */
function turned([pitch, yaw, roll], across, down) {
    const signedPitch = pitch > 180 ? pitch - 360 : pitch;
    return [clamp(signedPitch + down * DEGREES_PER_PIXEL, -90, 90), (yaw + across * DEGREES_PER_PIXEL) % 360, roll];
}

/** @param {(camera: import('./state.js').Camera, own: import('./server.js').OwnChoices) => void} change */
function moveCamera(change) {
    const own = current.scene?.own;
    if (!own) return;
    const {position, rotation, distance} = own;
    const pivot = moved(position, axesOf(rotation).forward, distance);
    const camera = {position, rotation, pivot, distance, zoom: 1, ...view.camera};
    change(camera, own);
    // An orthographic camera zooms by its size, and going nearer would only cut things off.
    const away = camera.distance * (own.orthographicSize ? 1 : camera.zoom);
    camera.position = moved(camera.pivot, axesOf(camera.rotation).forward, -away);
    choose({camera});
}

/** @typedef {(across: number, down: number) => void} Drag */

/** @type {Drag} */
export const orbit = (across, down) => moveCamera((camera) => camera.rotation = turned(camera.rotation, across, down));

/** @type {Drag} */
export const pan = (across, down) => moveCamera((camera, own) => {
    const halfHeight = own.orthographicSize || (camera.distance || 1) * Math.tan(radians(own.fieldOfView / 2));
    const perPixel = 2 * halfHeight * camera.zoom / sheet.clientHeight;
    const {right, up} = axesOf(camera.rotation);
    camera.pivot = moved(moved(camera.pivot, right, -across * perPixel), up, down * perPixel);
});

/** @type {Drag} */
export function turnSun(across, down) {
    const rotation = view.sun?.rotation ?? current.scene?.own?.sun?.rotation;
    if (rotation) choose({sun: {...view.sun, rotation: turned(rotation, -across, -down)}});
}

/** @param {number} factor above 1 moves away */
export const zoom = (factor) => moveCamera((camera) => camera.zoom = clamp(camera.zoom * factor, 0.01, 100));

export const resetCamera = () => choose({camera: undefined});

/** @param {MouseEvent | KeyboardEvent} event */
export const dragOf = (event) => event.ctrlKey || event.metaKey ? turnSun : event.shiftKey ? pan : orbit;

/** @param {(across: number, down: number) => void} onClick with shares of the picture's width and height */
export function startOrbit(onClick) {
    /** @type {?{x: number, y: number, isDragging: boolean}} */
    let press = null;
    sheet.addEventListener('pointerdown', (event) => {
        press = {x: event.clientX, y: event.clientY, isDragging: event.button !== 0};
        sheet.setPointerCapture(event.pointerId);
    });
    sheet.addEventListener('pointermove', (event) => {
        if (!press) return;
        const [across, down] = [event.clientX - press.x, event.clientY - press.y];
        if (!press.isDragging && Math.hypot(across, down) < CLICK_PIXELS) return;
        press = {x: event.clientX, y: event.clientY, isDragging: true};
        (event.buttons > 1 ? pan : dragOf(event))(across, down);
    });
    sheet.addEventListener('pointerup', (event) => {
        const box = sheet.getBoundingClientRect();
        if (press && !press.isDragging) onClick((press.x - box.x) / box.width, (press.y - box.y) / box.height);
        sheet.releasePointerCapture(event.pointerId);
    });
    sheet.addEventListener('lostpointercapture', () => press = null);
    sheet.addEventListener('contextmenu', (event) => event.preventDefault());
    sheet.addEventListener('wheel', (event) => {
        event.preventDefault();
        zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.05 : 0.0012)));
    }, {passive: false});
}
