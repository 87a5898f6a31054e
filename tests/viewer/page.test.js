// The page, used in Chromium as an author would use it. With SCREENSHOTS=DIR, each test leaves its pictures there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import {chromium} from 'playwright-core';
import {findChromium, GUID, materialFile, META, startViewer, unlitShader} from './support.js';

const browser = await chromium.launch({executablePath: findChromium(), args: ['--disable-gpu']});
test.after(() => browser.close());

/**
 * @param {test.TestContext} t
 * @param {Record<string, string | Buffer>} files
 * @param {string} input
 */
async function open(t, files, input) {
    const viewer = await startViewer(files, input, '--size', '96x72', '--background', '0,0,0');
    const page = await browser.newPage({viewport: {width: 1280, height: 760}});
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60) * 1000);
    /** @param {string} name */
    const shoot = async (name) =>
        process.env.SCREENSHOTS && page.screenshot({path: `${process.env.SCREENSHOTS}/${name}.png`});
    t.after(async () => {
        await shoot(t.name.replace(/\W+/g, '-').slice(0, 40));
        await page.close();
        await viewer.stop();
        assert.deepEqual(faults, []);
    });
    await page.goto(viewer.address);
    await page.getByText('96×72 ·').waitFor();
    /**
     * Waits until the picture has that colour at a place, given in shares of its size.
     * @param {number[]} color
     */
    const sees = (color, at = [0.5, 0.5]) => page.waitForFunction(([wanted, [across, down]]) => {
        const canvas = document.getElementById('picture');
        const {data} = canvas.getContext('2d').getImageData(canvas.width * across, canvas.height * down, 1, 1);
        return data[3] === 255 && wanted.every((channel, index) => Math.abs(channel - data[index]) <= 2);
    }, [color, at]);
    const labelled = (label) => page.getByLabel(label, {exact: true});
    return {viewer, page, sees, shoot, labelled};
}

const AMOUNT = {properties: '_Amount ("Amount", Range(0, 1)) = 1', declarations: 'float _Amount;'};

test('editing a file changes the picture, and keeps the camera and the edits', async (t) => {
    const {viewer, page, sees, shoot, labelled} =
        await open(t, {'A.shader': unlitShader('return float4(_Amount, 0, 0, 1);', AMOUNT)}, 'A.shader');
    await sees([255, 0, 0]);
    await labelled('Amount').fill('0.5');
    await sees([128, 0, 0]);
    await sees([0, 0, 0], [0.02, 0.02]);
    await labelled('Amount').blur();
    for (let i = 0; i < 6; i++) await page.keyboard.press('+');
    await sees([128, 0, 0], [0.02, 0.02]);

    viewer.write('A.shader', unlitShader('return float4(0, _Amount, 0, 1);', AMOUNT));
    await sees([0, 128, 0], [0.02, 0.02]);

    viewer.write('A.shader', unlitShader('return float4(0, 0, _Amout, 1);', AMOUNT));
    await page.getByText('Showing the last good picture').waitFor();
    assert.match(await labelled('Errors and warnings').innerText(),
        /A\.shader:10:25[^]*return float4\(0, 0, _Amout, 1\)/);
    await labelled('Amount').fill('1');
    await sees([0, 255, 0]);
    await shoot('error');

    viewer.write('A.shader', unlitShader('return float4(0, 0, _Amount, 1);', AMOUNT));
    await sees([0, 0, 255]);
    await labelled('Errors and warnings').waitFor({state: 'hidden'});
    await page.keyboard.press('Control+z');
    await sees([0, 0, 128]);
    await page.reload();
    await sees([0, 0, 128], [0.02, 0.02]);
});

test('each drawer has its control, and names stay text', async (t) => {
    const shader = unlitShader(`float3 color = _Tint.rgb * _Power + tex2D(_MainTex, _MainTex_ST.zw).rgb;
        #if _GLOW_ON
        color.g = 1;
        #endif
        #if _LOOK_COLD
        color.b = 1;
        #endif
        return float4(color, 1);`, {
        properties: `[Header(Surface)] [HDR] _Tint ("Tint", Color) = (1, 0, 0, 1)
            [PowerSlider(2)] _Power ("Power", Range(0, 1)) = 1
            [IntRange] _Steps ("Steps", Range(1, 8)) = 3
            _MainTex ("Albedo", 2D) = "black" {}
            [NoScaleOffset] [Normal] _Bumps ("Bumps", 2D) = "bump" {}
            [Space(12)] [Header(Switches)] [Toggle] _Glow ("Glow", Float) = 0
            [KeywordEnum(Warm, Cold)] _Look ("Look", Float) = 0
            [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
            [Enum(Few, 2, Many, 9)] _Count ("Count", Float) = 9
            _Wind ("<img src=x onerror=alert(1)>", Vector) = (1, 2, 3, 4)
            [HideInInspector] [ThryToggle(FUR)] _Fur ("Fur--{hover:Soft}", Float) = 0
            [HideInInspector] _Secret ("Secret", Float) = 0
            ${Array.from({length: 4000}, (_, i) => `_P${i} ("Spare ${i}", Float) = ${i}`).join('\n')}`,
        declarations: `#pragma shader_feature _GLOW_ON
            #pragma shader_feature _LOOK_WARM _LOOK_COLD
            float4 _Tint, _MainTex_ST; float _Power; sampler2D _MainTex;`,
    });
    const {page, sees, shoot, labelled} =
        await open(t, {'A.shader': shader, 'tile.png': fs.readFileSync('examples/demo/tile.png')}, 'A.shader');
    await labelled('Power').fill('0.5');
    await sees([64, 0, 0]);
    await labelled('Tint intensity').fill('1');
    await sees([128, 0, 0]);
    await labelled('Glow').check();
    await labelled('Look').selectOption('Cold');
    await sees([128, 255, 255]);
    await labelled('Disable _LOOK_COLD').waitFor();
    await labelled('Fur').check();
    await labelled('Disable FUR').waitFor();
    await labelled('Revert Glow').click();
    await sees([128, 0, 255]);

    assert.deepEqual(await labelled('Cull').locator('option').allInnerTexts(), ['Off', 'Front', 'Back']);
    assert.equal(await labelled('Count').locator(':checked').innerText(), 'Many');
    assert.equal(await labelled('Steps').getAttribute('step'), '1');
    assert.equal(await labelled('Albedo tiling X').count() - await labelled('Bumps tiling X').count(), 1);
    assert.equal(await labelled('<img src=x onerror=alert(1)> Z').inputValue(), '3');
    assert.equal(await page.locator('#properties img').count() + await labelled('Secret').count(), 0);
    assert.ok(await page.locator('.property').count() <= 100);

    await labelled('Choose Albedo').click();
    await page.getByRole('button', {name: 'tile.png'}).click();
    await page.waitForFunction(() => document.querySelector('.texture canvas').width > 1);
    await shoot('inspector');
    await page.keyboard.press('/');
    await page.keyboard.type('spare 3999');
    assert.equal(await labelled('Spare 3999').inputValue(), '3999');
    assert.equal(await page.locator('.property').count(), 1);
});

test('a material is saved only when asked, and keeps the rest of its file', async (t) => {
    const saved = materialFile(GUID, '    - _Amount: 1\n    - _Old: 0.250');
    const {viewer, page, sees, labelled} = await open(t, {
        'A.shader': unlitShader('return _Amount;', AMOUNT), 'A.shader.meta': META, 'Wall.mat': saved,
    }, 'Wall.mat');
    await labelled('Amount').fill('0.2');
    await sees([51, 51, 51]);
    assert.equal(viewer.read('Wall.mat'), saved);
    await page.keyboard.press('Control+s');
    await page.getByText('Saved Wall.mat').waitFor();
    assert.equal(viewer.read('Wall.mat'), saved.replace('_Amount: 1', '_Amount: 0.2'));
    await page.locator('#revert:disabled').waitFor();
    await sees([51, 51, 51]);

    await page.getByRole('button', {name: 'Save as…'}).click();
    await labelled('File name').fill('Wall');
    await page.keyboard.press('Enter');
    await page.getByText('is there already').waitFor();
    await labelled('File name').fill('Other');
    await page.keyboard.press('Enter');
    await page.getByText('Saved Other.mat').waitFor();
    assert.match(viewer.read('Other.mat'), new RegExp(`m_Name: Other\n.*guid: ${GUID}[^]*- _Amount: 0.2\n`));
});

test('the camera, the mesh, time and the picture can be had by mouse and keys', async (t) => {
    const shader = unlitShader('return float4(_WorldSpaceCameraPos.x > 1, _Time.y / 10, 1, 1);');
    const {page, sees, shoot, labelled} = await open(t, {'A.shader': shader}, 'A.shader');
    await sees([0, 0, 255]);
    await page.mouse.move(600, 400);
    await page.mouse.down();
    await page.mouse.move(350, 400, {steps: 3});
    await page.mouse.up();
    await sees([255, 0, 255]);
    await page.keyboard.press('r');
    await labelled('Scrub time').fill('2');
    await sees([0, 51, 255]);
    await sees([0, 0, 0], [0.22, 0.12]);
    await page.getByLabel('Mesh').selectOption('Quad');
    await sees([0, 51, 255], [0.22, 0.12]);
    await labelled('Play').click();
    await page.waitForFunction(() => document.getElementById('time').valueAsNumber > 2);
    await labelled('Play').click();

    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('s')]);
    const png = fs.readFileSync(await download.path());
    assert.deepEqual([download.suggestedFilename(), png.readUInt32BE(16), png.readUInt32BE(20)], ['A.png', 96, 72]);
    await page.keyboard.press('t');
    await page.keyboard.press('?');
    await page.getByRole('dialog', {name: 'Keys'}).waitFor();
    await shoot('help');
    assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
});

const LAYERS = {
    'Red.shader': unlitShader('return float4(1, 0, 0, 1);').replace('{ Pass', '{ Tags { "Queue" = "Background" } Pass'),
    'Loop.shader': unlitShader(`float sum = 0;
    for (int turn = 1; turn <= 3; turn++)
        sum += halve(turn);
    float bad = sqrt(i.uv.x - 0.25);
    return float4(0, sum / 3, bad * 0.0001, 1);`,
    {declarations: 'float halve(float whole) {\n    return whole / 2;\n}'}),
    'Late.shader': unlitShader('return 1;').replace('{ Pass', '{ Tags { "Queue" = "Overlay" } Pass'),
    's.yaml': `camera: {position: [0, 0, -2], orthographicSize: 0.5}
materials: {red: {shader: Red.shader}, loop: {shader: Loop.shader}, late: {shader: Late.shader}}
objects:
  - {mesh: quad, material: red, position: [0, 0, 1]}
  - {mesh: quad, material: loop}
  - {mesh: quad, material: late, position: [0, 0, 2]}`,
};

test('the draws can be stepped through', async (t) => {
    const {page, sees, shoot} = await open(t, LAYERS, 's.yaml');
    await sees([0, 255, 0]);
    await page.keyboard.press(']');
    await sees([255, 0, 0]);
    await page.locator('#draw-details').getByText('red', {exact: true}).first().waitFor();
    assert.match(await page.locator('#draw-details').innerText(), /ZTest\s+LEqual[^]*unity_MatrixVP/);
    await shoot('draws');
    await page.keyboard.press(']');
    await sees([0, 255, 0]);
    await page.getByRole('button', {name: 'NaNs'}).click();
    await sees([255, 0, 255], [0.2, 0.5]);
    await page.getByRole('button', {name: 'Normals'}).click();
    await sees([128, 128, 0]);
    await page.keyboard.press('Escape');
    await sees([0, 255, 0]);
});

test('a pixel can be debugged', async (t) => {
    const {page, sees, shoot, labelled} = await open(t, LAYERS, 's.yaml');
    const box = await page.locator('#sheet').boundingBox();
    await page.mouse.click(box.x + box.width * 0.6, box.y + box.height * 0.4);
    await page.locator('.verdict').first().waitFor();
    assert.deepEqual(await page.locator('.verdict').allInnerTexts(), ['kept', 'kept', 'depth']);

    const source = labelled('Source with values');
    const line = (text) => source.locator('.line', {hasText: text});
    await line('sum += halve(turn)').getByRole('button', {name: /^sum\s*0\.5$/}).waitFor();
    await source.getByLabel('turn').fill('3');
    await page.keyboard.press('Enter');
    await line('sum += halve(turn)').getByRole('button', {name: /^sum\s*3$/}).waitFor();
    await labelled('Step into halve').click();
    await line('return whole / 2').getByRole('button', {name: /^return\s*1\.5$/}).waitFor();
    await labelled('The members of i').click();
    await source.locator('.nested .value', {hasText: 'i.uv'}).waitFor();
    await shoot('pixel');

    await line('float bad').getByRole('button', {name: /^bad/}).click();
    await sees([128, 128, 128]);
    await shoot('expression');
    await page.keyboard.press('+');
    await sees([205, 205, 205], [0.843, 0.5]);
    await page.keyboard.press('r');
    await source.getByRole('button', {name: /^vertex/i}).first().click();
    await source.getByText('Outputs').click();
    await source.getByText('SV_POSITION').waitFor();

    await source.getByRole('button', {name: 'fragment'}).click();
    await labelled('Pixel X').fill('20');
    await page.keyboard.press('Enter');
    await source.getByText('NaN first arose at Loop.shader:15').waitFor();
    assert.match(await source.locator('.at-fault').innerText(), /sqrt/);
});
