import js from '@eslint/js';
import globals from 'globals';

export default [
    {ignores: ['build*/']},
    js.configs.recommended,
    {
        rules: {
            'eqeqeq': 'error',
            'max-len': ['error', 120],
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            'quotes': ['error', 'single', {avoidEscape: true}],
            'semi': 'error',
        },
    },
    {ignores: ['tools/viewer/page/**'], languageOptions: {globals: globals.node}},
    {files: ['editors/vscode/**'], languageOptions: {sourceType: 'commonjs'}},
    // The browser tests run some of their functions in the page.
    {files: ['tools/viewer/page/**', 'tests/viewer/**'], languageOptions: {globals: globals.browser}},
    {
        files: ['tools/viewer/page/**'],
        rules: {
            'no-restricted-properties': [
                'error',
                ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(
                    (property) => ({property, message: 'Names from files must stay text.'})),
            ],
        },
    },
];
