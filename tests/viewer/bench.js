// Measures the viewer, browser included: node tests/viewer/bench.js. It fails if a figure misses its aim.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {findChromium, startViewer} from './support.js';

const SAVES = 21;
const ORBIT_SECONDS = 5;
const EDITS = 1000;

// A cache of its own, so that no edit has been compiled before.
const cache = process.env.XDG_CACHE_HOME = fs.mkdtempSync(path.join(os.tmpdir(), 'penumbra-bench-'));

/** @param {number} glow A lit, textured surface shader with a rim, whose code differs with this number. */
const tutorialShader = (glow) => `Shader "Bench/Rim" {
Properties { _MainTex ("Texture", 2D) = "white" {} _BumpMap ("Bumps", 2D) = "bump" {} }
SubShader {
CGPROGRAM
#pragma surface surf Lambert
struct Input { float2 uv_MainTex; float2 uv_BumpMap; float3 viewDir; };
sampler2D _MainTex, _BumpMap;
void surf(Input IN, inout SurfaceOutput o) {
    o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb * 0.4;
    o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap));
    o.Emission = pow(1 - saturate(dot(normalize(IN.viewDir), o.Normal)), 3) + ${glow};
}
ENDCG
}
Fallback "Diffuse"
}`;

/** @param {number} pid */
function processorMilliseconds(pid) {
    const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    return (Number(fields[11]) + Number(fields[12])) * 10;
}

// Playwright has the browser keep a copy of every answer, which doubles a frame's cost, so this speaks to it directly.
function startBrowser() {
    const browser = spawn(findChromium(), [
        '--headless', '--disable-gpu', '--remote-debugging-pipe', '--no-first-run', '--disable-background-networking',
        '--disable-component-update', '--disable-sync', `--user-data-dir=${cache}/browser`,
        ...process.getuid() === 0 ? ['--no-sandbox'] : [],
    ], {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    const waiting = [];
    let unread = '';
    browser.stdio[4].on('data', (text) => {
        const messages = (unread + text).split('\0');
        unread = messages.pop();
        for (const {id, result} of messages.map((message) => JSON.parse(message))) waiting[id - 1]?.(result);
    });
    /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
    const send = (method, params, sessionId) => new Promise((resolve) =>
        browser.stdio[3].write(`${JSON.stringify({id: waiting.push(resolve), method, params, sessionId})}\0`));
    return {send, close: () => Promise.all([once(browser, 'close'), send('Browser.close')])};
}

/**
 * Runs `work` on a page that has room for 720p, and tells the processor time for each of the things that it counts.
 * @param {Awaited<ReturnType<typeof startViewer>>} viewer
 * @param {(inPage: (task: Function, argument?: number) => Promise<any>) => Promise<number>} work
 */
async function onPage(viewer, work) {
    const {send, close} = startBrowser();
    const {targetId} = await send('Target.createTarget',
        {url: 'about:blank', newWindow: true, width: 1874, height: 990});
    const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
    const inPage = async (task, argument) => (await send('Runtime.evaluate',
        {expression: `(${task})(${argument})`, awaitPromise: true, returnByValue: true}, sessionId))?.result.value;
    const spent = async () => [
        processorMilliseconds(viewer.pid),
        (await send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, {cpuTime}) => sum + cpuTime * 1000, 0),
    ];
    await send('Page.navigate', {url: viewer.address}, sessionId);
    while (!await inPage(() => document.body?.innerText.includes('1280×720 ·'))) await sleep(100);
    await inPage(async () => {
        let tell = null;
        window.nextFrame = () => new Promise((resolve) => tell = resolve);
        (await import('./state.js')).on('frame', () => tell?.(Date.now()));
    });
    // The browser is busy with itself at first.
    await sleep(8000);
    const before = await spent();
    const count = await work(inPage);
    const [server, browser] = (await spent()).map((after, index) => ((after - before[index]) / count).toFixed(0));
    await close();
    await viewer.stop();
    return `processor time each: server ${server} ms, browser ${browser} ms`;
}

/** @type {(text: string, isMet: boolean) => void} */
function report(text, isMet) {
    console.log(`${isMet ? 'ok    ' : 'MISSED'} ${text}`);
    if (!isMet) process.exitCode = 1;
}

async function measureSaving() {
    const viewer = await startViewer({'Rim.shader': tutorialShader(0)}, 'Rim.shader', '--size', '1280x720');
    const times = [];
    const cost = await onPage(viewer, async (inPage) => {
        for (let save = 1; save <= SAVES; save++) {
            await inPage(() => void (window.painted = window.nextFrame()));
            await sleep(150);
            const start = Date.now();
            viewer.write('Rim.shader', tutorialShader(save / 100));
            times.push(await inPage(() => window.painted) - start);
        }
        return SAVES;
    });
    const median = times.sort((a, b) => a - b)[(SAVES - 1) / 2];
    report(`save to picture: median ${median} ms, aim 150 (${cost})`, median <= 150);
}

async function measureOrbiting() {
    const viewer = await startViewer({'Gold.mat': fs.readFileSync('examples/materials/Gold.mat')},
        'Gold.mat', '--size', '1280x720');
    let rate = 0;
    const cost = await onPage(viewer, async (inPage) => {
        const frames = await inPage(async (seconds) => {
            const {orbit} = await import('./orbit.js');
            let count = 0;
            for (const end = Date.now() + seconds * 1000; Date.now() < end; count++) {
                orbit(3, 0);
                await window.nextFrame();
            }
            return count;
        }, ORBIT_SECONDS);
        rate = frames / ORBIT_SECONDS;
        return frames;
    });
    report(`orbiting a Standard sphere at 720p: ${rate.toFixed(0)} frames a second, aim 30 (${cost})`, rate >= 30);
}

// Each edit saves the shader with new code, and moves a value in the inspector.
async function measureMemory() {
    const viewer = await startViewer({'Rim.shader': tutorialShader(0)}, 'Rim.shader');
    const mebibytes = [];
    for (let edit = 1, seen = 0; edit <= EDITS; edit++) {
        viewer.write('Rim.shader', tutorialShader(edit / 2048));
        seen = await (await viewer.ask('change', {seen})).json();
        const tiling = {material: 'Rim.shader #1', name: '_MainTex', kind: 'placement', value: [edit, 1, 0, 0]};
        await viewer.frame({width: 256, height: 256, edits: {tiling}});
        mebibytes.push(fs.readFileSync(`/proc/${viewer.pid}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1] / 1024);
    }
    await viewer.stop();
    const [early, late] = [mebibytes.slice(100, 200), mebibytes.slice(-100)].map((span) => Math.max(...span));
    report(`memory: ${early.toFixed(1)} MiB by edit 200, ${late.toFixed(1)} MiB by edit ${EDITS}`,
        late <= early * 1.05);
}

const measures = {save: measureSaving, orbit: measureOrbiting, memory: measureMemory};
try {
    for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measures)) await measures[name]();
} finally {
    fs.rmSync(cache, {recursive: true, maxRetries: 5});
}
