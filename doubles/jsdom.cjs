// Loads a page in jsdom. The process ends when the page has nothing left to run.
const { readFileSync } = require('node:fs');
const { pathToFileURL } = require('node:url');
const { JSDOM, VirtualConsole } = require('jsdom');

/** @param {string} what */
function lacks(what) {
  console.error(`loopcheck: lacks ${what}`);
  process.exit();
}

const page = process.argv[2];
const html = readFileSync(page, 'utf8');
if (/<script[^>]*\btype=["']?module|\bimport\(/.test(html)) lacks('ES modules');

const virtualConsole = new VirtualConsole();
for (const method of ['log', 'info', 'debug']) virtualConsole.on(method, console.log);
virtualConsole.on('jsdomError', (/** @type {Error & { type: string }} */ error) => {
  if (error.type === 'not-implemented') lacks(error.message.replace('Not implemented: ', ''));
});

// A page outlives its rejections, which would end Node.
process.on('unhandledRejection', () => {});

new JSDOM(html, {
  url: pathToFileURL(page).href,
  runScripts: 'dangerously',
  resources: 'usable',
  pretendToBeVisual: true,
  virtualConsole,
});
