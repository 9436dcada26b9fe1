import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['crates/web/assets/**', 'crates/site/page/**'], languageOptions: { globals: globals.browser } },
  // The tests also have functions that run in the page.
  { files: ['crates/web/browser/**', 'crates/site/checks/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
