import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';

// Keep in step with tsconfig.pages.json.
const pageScripts = ['reports/web/**/*.js', 'engines/runtimes/src/browser/**/*.js', 'engines/hosted/src/chromium/**/*.js', '**/*-browser.js'];

export default defineConfig(
  // Programs that loopcheck runs are data.
  globalIgnores(['target', '.runtimes', 'cases', '**/tour', '**/fixtures']),
  js.configs.recommended,
  { files: pageScripts, languageOptions: { globals: globals.browser } },
  { files: ['**/*.{js,cjs}'], ignores: pageScripts, languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  // These are pasted ahead of other scripts.
  { files: ['harness/tests/broken/faults/*.js'], languageOptions: { sourceType: 'script' } },
  { files: ['harness/tests/broken/faults/browser.js'], languageOptions: { globals: globals.browser } },
  // These tests also pass functions into the page.
  { files: ['harness/tests/pages/*.mjs'], languageOptions: { globals: globals.browser } },
);
