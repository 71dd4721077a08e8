// Paths are relative to the repository's root, where `npm run lint` starts ESLint.

import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...markup.map((property) => ({ property, message: 'Text must stay text.' }))],
    },
  },
  { files: ['browser/**'], languageOptions: { globals: globals.node } },
];
