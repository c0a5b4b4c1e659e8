// Prints src/js/surface/browser.txt. Run it, then open the address that it shows in Chromium,
// Firefox and WebKit. An argument changes how many browsers it waits for.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** @typedef {Record<string, Record<string, string>>} Surface */

const wanted = Number(process.argv[2] ?? 3);
const probe = readFileSync(new URL('probe-browser.js', import.meta.url), 'utf8');

/** @type {Surface[]} */
const surfaces = [];
const server = createServer(async (request, response) => {
  if (request.method === 'POST') surfaces.push(/** @type {Surface} */ (await json(request)));
  response.setHeader('content-type', 'text/html');
  response.end(`<!doctype html><script type="module">${probe}</script>`);
  if (surfaces.length < wanted || !server.listening) return;
  server.close().closeAllConnections();
  print();
});
server.listen(0, '127.0.0.1', () => {
  console.error(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/`);
});

/** @param {(object | undefined)[]} objects */
const allKeys = (objects) => [...new Set(objects.flatMap((object) => Object.keys(object ?? {})))].sort();

function print() {
  for (const owner of allKeys(surfaces)) {
    const entries = allKeys(surfaces.map((surface) => surface[owner])).map((name) => {
      const kinds = new Set(surfaces.map((surface) => surface[owner]?.[name]));
      // Nothing can stand in for a member on which the browsers disagree.
      return `${name}:${kinds.size === 1 ? [...kinds][0] : 'v'}`;
    });
    if (entries.length > 0) console.log(owner, entries.join(' '));
  }
}
