// Builds the pages of `fixtures` into one site, as their authors would: node bundle.mjs FOLDER

import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';

import { build } from 'esbuild';
import { compile as compileSvelte } from 'svelte/compiler';
import { compileScript, parse as parseVue } from 'vue/compiler-sfc';

const here = import.meta.dirname;
const site = process.argv[2];

/** What the pages that have no build step load by `src`. */
const VENDOR = [
  'jquery/dist/jquery.min.js',
  'preact/dist/preact.mjs',
  'preact/hooks/dist/hooks.mjs',
  'vue/dist/vue.global.js',
  'vue/dist/vue.global.prod.js',
  'zone.js/bundles/zone.umd.min.js',
];

/** For a page that is one component: the entry point that mounts it. */
const MOUNTS = {
  '.svelte': (file) => `import { mount } from 'svelte'; import App from ${JSON.stringify(file)};
    mount(App, { target: document.getElementById('app') });`,
  '.vue': (file) => `import { createApp } from 'vue'; import App from ${JSON.stringify(file)};
    createApp(App).mount('#app');`,
};

/** @type {import('esbuild').Plugin} */
const components = {
  name: 'components',
  setup(bundler) {
    bundler.onLoad({ filter: /\.svelte$/ }, ({ path }) => ({
      contents: compileSvelte(readFileSync(path, 'utf8'), { filename: path, css: 'injected' }).js.code,
    }));
    bundler.onLoad({ filter: /\.vue$/ }, ({ path }) => {
      const { descriptor } = parseVue(readFileSync(path, 'utf8'));
      return { contents: compileScript(descriptor, { id: path, inlineTemplate: true, isProd: true }).content };
    });
  },
};

/**
 * @param {string} file
 * @param {string} page Its name in the site.
 * @param {string} framework
 */
async function bundle(file, page, framework) {
  const mode = page.endsWith('-in-development') ? 'development' : 'production';
  const entry = MOUNTS[parse(file).ext]?.(file) ?? `import ${JSON.stringify(file)};`;
  await build({
    stdin: { contents: entry, resolveDir: here },
    outdir: join(site, 'assets', page),
    entryNames: 'main',
    bundle: true,
    splitting: true,
    format: 'esm',
    minify: mode === 'production',
    conditions: [mode],
    jsx: 'automatic',
    jsxImportSource: framework === 'preact' ? 'preact' : 'react',
    // An alias is looked up from the working folder, and this one has React 18.
    absWorkingDir: framework === 'react18' ? join(here, 'react-18') : here,
    alias: { react: 'react', 'react-dom': 'react-dom' },
    define: {
      'process.env.NODE_ENV': JSON.stringify(mode),
      __VUE_OPTIONS_API__: 'true',
      __VUE_PROD_DEVTOOLS__: 'false',
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
    },
    plugins: [components],
  });
  const user = readFileSync(file, 'utf8').match(/^(?:\/\/|<!--) (user: .*?)(?: -->)?$/m)?.[1] ?? 'user:';
  const shell = readFileSync(join(here, 'fixtures', 'shell.html'), 'utf8');
  writeFileSync(join(site, `${page}.html`), `<!-- ${user} -->\n${shell.replaceAll('PAGE', page)}`);
}

cpSync(join(here, 'fixtures', 'api'), join(site, 'api'), { recursive: true });
for (const file of VENDOR) cpSync(join(here, 'node_modules', file), join(site, 'vendor', parse(file).base));

for (const [folder, prefix] of [['pages', ''], ['races', 'race-']]) {
  for (const framework of readdirSync(join(here, 'fixtures', folder))) {
    for (const name of readdirSync(join(here, 'fixtures', folder, framework))) {
      const file = join(here, 'fixtures', folder, framework, name);
      const page = `${prefix}${framework}-${parse(name).name}`;
      if (name.endsWith('.html')) cpSync(file, join(site, `${page}.html`));
      else await bundle(file, page, framework);
    }
  }
}
