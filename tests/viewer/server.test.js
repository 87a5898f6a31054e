// The server alone: whom it answers, what it gives away, and which changes it notices.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import test from 'node:test';
import {GUID, makeFolder, materialFile, META, program, startViewer, unlitShader} from './support.js';

const SMALL = {width: 1, height: 1, sky: false};
const RED = unlitShader('return float4(1, 0, 0, 1);');

/** @type {(t: test.TestContext, ...words: Parameters<typeof startViewer>) => ReturnType<typeof startViewer>} */
async function open(t, files, ...words) {
    const viewer = await startViewer(files, ...words);
    t.after(viewer.stop);
    return viewer;
}

/**
 * Sends the path and the headers just as they are.
 * @param {URL} address
 * @param {http.RequestOptions} options
 * @returns {Promise<http.IncomingMessage>}
 */
function request(address, options) {
    return new Promise((resolve, reject) => http.request(address, {agent: false, ...options},
        (response) => resolve(response.resume())).on('error', reject).end(options.method === 'POST' ? '{}' : ''));
}

/**
 * Makes the change, waits until the server tells of it, and gives the frame after it.
 * @param {Awaited<ReturnType<typeof startViewer>>} viewer
 * @param {() => void} change
 */
async function frameAfter(viewer, change) {
    await viewer.frame(SMALL);
    const seen = await (await viewer.ask('change')).json();
    change();
    assert.notEqual(await (await viewer.ask('change', {seen})).json(), seen);
    return viewer.frame(SMALL);
}

test('only its own page, with the token, is answered', async (t) => {
    const viewer = await open(t, {'A.shader': RED, 'secret.js': 'secret'}, 'A.shader');
    const address = new URL(viewer.address);
    const {port, pathname: home} = address;
    assert.match(viewer.address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
    const otherToken = `${home.slice(0, -2)}${home.at(-2) === '0' ? '1' : '0'}/`;
    for (const [status, options] of [
        [200, {path: home}],
        [200, {path: `${home}main.js`, headers: {Host: `localhost:${port}`}}],
        [200, {path: `${home}scene`, method: 'POST', headers: {Origin: address.origin}}],
        [403, {path: '/'}],
        [403, {path: '/main.js'}],
        [403, {path: '/scene', method: 'POST'}],
        [403, {path: otherToken}],
        [403, {path: home.slice(0, 20)}],
        [403, {path: home, headers: {Host: `elsewhere.example:${port}`}}],
        [403, {path: home, headers: {Host: '127.0.0.1'}}],
        [403, {path: `${home}scene`, method: 'POST', headers: {Origin: 'http://elsewhere.example'}}],
        [403, {path: `${home}scene`, method: 'POST', headers: {Origin: `${address.origin}0`}}],
        [403, {path: `${home}scene`, method: 'POST', headers: {Origin: 'null'}}],
        [403, {path: `${home}../secret.js`}],
        [403, {path: `${home}%2e%2e/secret.js`}],
        [404, {path: `${home}secret.js`}],
        [404, {path: `${home}A.shader`}],
        [404, {path: `${home}save`}],
        [405, {path: `${home}A.shader`, method: 'DELETE'}],
    ]) assert.equal((await request(address, options)).statusCode, status, JSON.stringify(options));
    const policy = (await request(address, {})).headers['content-security-policy'];
    assert.match(policy, /default-src 'none'; script-src 'self';/);

    const hexPort = Number(port).toString(16).toUpperCase().padStart(4, '0');
    const listening = fs.readFileSync('/proc/net/tcp', 'utf8').matchAll(new RegExp(`(\\w+):${hexPort} \\S+ 0A`, 'g'));
    assert.deepEqual([...listening].map((match) => match[1]), ['0100007F']);
});

test('a request can have no other file read or written', async (t) => {
    const shader = unlitShader('return tex2D(_MainTex, i.uv);',
        {properties: '_MainTex ("", 2D) = "black" {}', declarations: 'sampler2D _MainTex;'});
    const picture = fs.readFileSync('examples/demo/tile.png');
    const viewer = await open(t, {
        'in/A.shader': shader, 'in/near.png': picture, 'in/Taken.mat': 'taken', 'far.png': picture, 'far.obj': '',
    }, 'in/A.shader');
    const material = 'A.shader #1';
    const thumbnailAfter = async (value) => {
        const edits = {a: {material, name: '_MainTex', kind: 'picture', value}};
        await viewer.frame({...SMALL, mesh: 'far.obj', edits});
        return (await viewer.ask('thumbnail', {material, name: '_MainTex'})).status;
    };
    for (const path of ['far.png', 'in/../far.png', `${viewer.root}/far.png`]) {
        assert.equal(await thumbnailAfter(path), 204);
    }
    assert.deepEqual((await (await viewer.ask('scene')).json()).files, ['in/A.shader']);
    assert.equal(await thumbnailAfter('in/near.png'), 200);

    for (const [status, name] of [[400, '../Out.mat'], [400, 'A.shader'], [400, '.mat'], [409, 'Taken.mat'], [409]]) {
        assert.equal((await viewer.ask('save', {material, name})).status, status, name);
    }
    assert.deepEqual(fs.readdirSync(`${viewer.root}/in`), ['A.shader', 'Taken.mat', 'near.png']);
    assert.equal(viewer.read('in/Taken.mat'), 'taken');
});

test('odd requests get answers, and leave the server at work', async (t) => {
    const viewer = await open(t, {'A.shader': RED}, 'A.shader');
    for (const body of ['', '[]', '{"view"', 'null']) {
        assert.equal((await fetch(`${viewer.address}frame`, {method: 'POST', body})).status, 400);
    }
    const odd = [null, -1, 1e300, '', 'A.shader #1', [], [1e300, 'x', null], {zoom: 0, position: [1e300]}];
    const members = ['camera', 'sun', 'edits', 'time', 'material', 'name', 'draw', 'x', 'texture', 'id', 'site', 'low'];
    for (const value of odd) {
        const body = Object.fromEntries(members.map((member) => [member, value]));
        const edits = Object.fromEntries(['numbers', 'placement', 'picture', 'keyword', 'queue']
            .map((kind) => [kind, {material: 'A.shader #1', name: '_X', kind, value}]));
        for (const name of ['frame', 'material', 'thumbnail', 'capture', 'pixel', 'trace', 'source', 'picture']) {
            const response = await viewer.ask(name, {...body, view: {...body, ...SMALL, edits: value ?? edits}});
            assert.ok(response.status < 500, `${name} with ${JSON.stringify(value)}`);
            await response.arrayBuffer();
        }
    }
    assert.deepEqual([...(await viewer.frame(SMALL)).pixels], [255, 0, 0, 255]);
});

test('an include is watched while it is missing, and after it has come', async (t) => {
    const shader = unlitShader('return TINT;', {declarations: '#include "Parts/Tint.cginc"'});
    const viewer = await open(t, {'A.shader': shader}, 'A.shader');
    assert.equal((await viewer.frame(SMALL)).diagnostics[0].code, 'include-not-found');
    let frame = await frameAfter(viewer, () => viewer.write('Parts/tint.cginc', '#define TINT float4(0, 1, 0, 1)'));
    assert.deepEqual([...frame.pixels], [0, 255, 0, 255]);
    frame = await frameAfter(viewer,
        () => fs.writeFileSync(`${viewer.root}/Parts/tint.cginc`, '#define TINT float4(0, 0, 1, 1)'));
    assert.deepEqual([...frame.pixels], [0, 0, 255, 255]);
    frame = await frameAfter(viewer, () => fs.rmSync(`${viewer.root}/Parts/tint.cginc`));
    assert.deepEqual([frame.isLastGood, ...frame.pixels], [true, 0, 0, 255, 255]);
});

test('a shader that a material misses by its GUID is found when it comes', async (t) => {
    const viewer = await open(t, {'Assets/Wall.mat': materialFile(GUID, '    - _A: 1')}, 'Assets/Wall.mat');
    const frame = await frameAfter(viewer, () => {
        viewer.write('Assets/Deep/A.shader', RED);
        viewer.write('Assets/Deep/A.shader.meta', META);
    });
    assert.deepEqual([frame.diagnostics, ...frame.pixels], [[], 255, 0, 0, 255]);
});

test('options hold across reloads, and a scene that cannot be read can be mended', async (t) => {
    const shader = unlitShader('return _Tint;', {declarations: 'float4 _Tint;'});
    const viewer = await open(t, {'A.shader': shader, 's.yaml': 'objects: ['}, 's.yaml', '--global', '_Tint=0,1,1,1');
    assert.equal((await viewer.frame(SMALL)).width, 0);
    for (const mesh of ['cube', 'sphere']) {
        const frame = await frameAfter(viewer, () => viewer.write('s.yaml', `camera: {position: [0, 0, -3]}
materials: {a: {shader: A.shader}}
objects: [{mesh: ${mesh}, material: a}]`));
        assert.deepEqual([...frame.pixels], [0, 255, 255, 255]);
    }
});

test('a mistake in the command ends it', (t) => {
    const folder = makeFolder({'A.shader': RED, 'A.txt': ''});
    t.after(folder.remove);
    for (const [status, ...words] of [[1, 'B.shader'], [2, 'A.txt'], [2, 'A.shader', '--port', '70000'],
        [2, 'A.shader', '--set', '_A']]) {
        const outcome = spawnSync(program, ['view', ...words], {cwd: folder.root, timeout: 60000});
        assert.deepEqual([outcome.status, `${outcome.stdout}`], [status, ''], words.join(' '));
    }
});
