// Paths are from the root of the repository, where ./dev runs ESLint.

import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-implicit-globals': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['cmake/**', 'tests/{bench,browser}/**'], languageOptions: { globals: { ...globals.node, spillway: 'readonly' } } },
];
