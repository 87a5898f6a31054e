// Starts `penumbra lsp`, and fades the code that it says no variant compiles.
const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

/** @typedef {{textDocument: {uri: string}, regions: import('vscode-languageclient').Range[]}} InactiveRegions */

/** @type {LanguageClient | undefined} */
let client;
/** @type {Map<string, vscode.Range[]>} by URI */
const inactiveRanges = new Map();
const faded = vscode.window.createTextEditorDecorationType({opacity: '0.5', isWholeLine: true});

/** @type {import('vscode-languageclient').StaticFeature} */
const inactiveRegionsFeature = {
    fillClientCapabilities(capabilities) {
        capabilities.textDocument ??= {};
        Object.assign(capabilities.textDocument, {inactiveRegionsCapabilities: {inactiveRegions: true}});
    },
    initialize() {},
    getState: () => ({kind: 'static'}),
    clear: () => inactiveRanges.clear(),
};

function fadeInactiveCode() {
    for (const editor of vscode.window.visibleTextEditors) {
        editor.setDecorations(faded, inactiveRanges.get(editor.document.uri.toString()) ?? []);
    }
}

/** @param {InactiveRegions} params */
function takeInactiveRegions({textDocument, regions}) {
    const ranges = regions.map((range) => new vscode.Range(range.start.line, 0, range.end.line, range.end.character));
    inactiveRanges.set(textDocument.uri, ranges);
    fadeInactiveCode();
}

async function start() {
    const settings = vscode.workspace.getConfiguration('penumbra');
    const command = settings.get('path', 'penumbra');
    const documentSelector = ['shaderlab', 'hlsl'].flatMap(
        (language) => ['file', 'untitled'].map((scheme) => ({language, scheme})));
    const args = ['lsp', ...settings.get('arguments', /** @type {string[]} */ ([]))];
    client = new LanguageClient('penumbra', 'Penumbra', {command, args}, {documentSelector});
    client.registerFeature(inactiveRegionsFeature);
    client.onNotification('textDocument/inactiveRegions', takeInactiveRegions);
    try {
        await client.start();
    } catch {
        vscode.window.showErrorMessage(`Cannot run '${command} lsp'. Set penumbra.path to the program.`);
    }
}

async function deactivate() {
    if (client?.isRunning()) await client.stop();
    client = undefined;
}

async function restart() {
    await deactivate();
    await start();
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
    context.subscriptions.push(
        faded,
        vscode.commands.registerCommand('penumbra.restart', restart),
        vscode.window.onDidChangeVisibleTextEditors(fadeInactiveCode),
        vscode.workspace.onDidCloseTextDocument((document) => inactiveRanges.delete(document.uri.toString())),
        vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('penumbra') && restart()));
    await start();
}

module.exports = {activate, deactivate};
