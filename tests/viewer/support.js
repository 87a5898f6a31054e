// Starts `penumbra view` in a folder of its own, and Chromium on it.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';

export const program = path.resolve(process.env.PENUMBRA ?? 'build/penumbra');

/** @param {Record<string, string | Buffer>} files by their paths */
export function makeFolder(files) {
    const root = fs.mkdtempSync(path.join(os.tmpdir(), 'penumbra-view-'));
    const folder = {
        root,
        /** @type {(name: string) => string} */
        read: (name) => fs.readFileSync(path.join(root, name), 'utf8'),
        /** @type {(name: string, bytes: string | Buffer) => void} As many editors save: by renaming. */
        write(name, bytes) {
            fs.mkdirSync(path.dirname(path.join(root, name)), {recursive: true});
            fs.writeFileSync(path.join(root, '.draft'), bytes);
            fs.renameSync(path.join(root, '.draft'), path.join(root, name));
        },
        remove: () => fs.rmSync(root, {recursive: true}),
    };
    for (const [name, bytes] of Object.entries(files)) folder.write(name, bytes);
    return folder;
}

/**
 * @param {Record<string, string | Buffer>} files
 * @param {...string} words the command's arguments
 */
export async function startViewer(files, ...words) {
    const folder = makeFolder(files);
    const server = spawn(program, ['view', ...words], {cwd: folder.root});
    let errors = '';
    server.stderr.on('data', (text) => errors += text);
    const ended = once(server, 'close');
    const [address] = await Promise.race([once(readline.createInterface(server.stdout), 'line'), ended]);
    if (typeof address !== 'string') throw new Error(`the viewer did not start: ${errors}`);
    /** @type {(name: string, body?: object) => Promise<Response>} */
    const ask = (name, body = {}) => fetch(address + name, {method: 'POST', body: JSON.stringify(body)});
    return {
        ...folder, address, ask, pid: server.pid,
        /** @param {object} view */
        async frame(view) {
            const bytes = Buffer.from(await (await ask('frame', {view})).arrayBuffer());
            const end = 8 + Number(bytes.subarray(0, 8));
            return {...JSON.parse(bytes.subarray(8, end)), pixels: bytes.subarray(end)};
        },
        // Under the sanitizers, a leak ends it with another status.
        async stop() {
            server.kill('SIGINT');
            const [status] = await ended;
            folder.remove();
            if (status !== 0) throw new Error(`the viewer ended with ${status}: ${errors}`);
        },
    };
}

export function findChromium() {
    const found = process.env.CHROMIUM ?? process.env.PATH.split(path.delimiter)
        .map((folder) => path.join(folder, 'chromium')).find(fs.existsSync);
    if (!found) throw new Error('there is no chromium on PATH; install it, or name a browser in CHROMIUM');
    return found;
}

/**
 * An unlit shader.
 * @param {string} body of the fragment function, whose input is `i`
 * @param {{properties?: string, declarations?: string}} [parts]
 */
export function unlitShader(body, {properties = '', declarations = ''} = {}) {
    return `Shader "Test/Unlit" {
Properties { ${properties} }
SubShader { Pass {
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
${declarations}
float4 frag(v2f_img i) : SV_Target {
    ${body}
}
ENDCG
} } }
`;
}

/**
 * @param {string} guid of its shader
 * @param {string} floats the lines of m_Floats
 */
export const materialFile = (guid, floats) => `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  m_Name: Wall
  m_Shader: {fileID: 4800000, guid: ${guid}, type: 3}
  m_ShaderKeywords: 
  m_Unknown: {kept: 1.50}
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs: []
    m_Floats:
${floats}
    m_Colors: []
`;

export const GUID = '0123456789abcdef0123456789abcdef';
export const META = `fileFormatVersion: 2\nguid: ${GUID}\n`;
