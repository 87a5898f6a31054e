// Plays and scrubs the scene's time. Playing follows the wall clock, so a slow scene drops frames and keeps its pace.
import {find} from './dom.js';
import {choose, current, on, view} from './state.js';

const SCRUB_SECONDS = 20;

const button = find('play', HTMLButtonElement);
const scrubber = find('scrub', HTMLInputElement);
const field = find('time', HTMLInputElement);

/** @type {?number} The wall clock's seconds less the scene's, while playing. */
let lead = null;
let nextTick = 0;

const now = () => performance.now() / 1000;
const sceneTime = () => view.time ?? current.scene?.own?.time ?? 0;

function showTime() {
    const time = sceneTime();
    scrubber.max = `${Math.max(Number(scrubber.max), Math.ceil(time / SCRUB_SECONDS) * SCRUB_SECONDS)}`;
    scrubber.value = `${time}`;
    if (document.activeElement !== field) field.value = time.toFixed(2);
}

function tick() {
    cancelAnimationFrame(nextTick);
    if (lead === null) return;
    choose({time: now() - lead});
    nextTick = requestAnimationFrame(tick);
}

/** @param {boolean} plays */
export function setPlaying(plays) {
    lead = plays ? now() - sceneTime() : null;
    button.ariaPressed = `${plays}`;
    tick();
}

export const togglePlaying = () => setPlaying(lead === null);

/** @param {number} time */
export function setTime(time) {
    setPlaying(false);
    if (Number.isFinite(time)) choose({time});
}

/** @param {number} frames */
export const stepTime = (frames) => setTime(sceneTime() + frames / 60);

export function startClock() {
    button.addEventListener('click', togglePlaying);
    scrubber.addEventListener('input', () => setTime(scrubber.valueAsNumber));
    field.addEventListener('input', () => setTime(field.valueAsNumber));
    on('view', showTime);
    on('scene', showTime);
}
