// Prints src/js/surface/boa.txt. Give it the `src` folder of the boa_engine in Cargo.lock.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

// Comments and characters are matched only so that their quotes open no string.
const TOKEN = /\/\/.*|'\\?.'|((?:expect|panic!|unreachable!)\(\s*)?"((?:[^"\\]|\\[^])*)"/g;
// What V8 words in the same way.
const SHARED = /is not defined|native code/;

/** FNV-1a of the words, each with a space after it, as in src/js/boa_messages.rs. @param {string[]} words */
function fingerprint(words) {
  const bytes = Buffer.from(`${words.join(' ')} `);
  return bytes.reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n);
}

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.rs'));
const prints = new Set();
// The model builds Boa without `Intl` and `Temporal`, and never prints its bytecode.
for (const name of files.filter((name) => !/test|intl|temporal|flowgraph|code_block/.test(name))) {
  const [code] = readFileSync(join(folder, name), 'utf8').split(/^#\[test\]|^mod tests? \{/m);
  for (const [, isPanic, text] of code.matchAll(TOKEN)) {
    if (!text || isPanic || SHARED.test(text)) continue;
    for (const fixedPart of text.split(/\{[^}]*\}/).filter((part) => part.trim().includes(' '))) {
      const words = fixedPart.match(/[A-Za-z0-9]+/g) ?? [];
      if (words.length >= 3) prints.add(fingerprint(words.slice(0, 4)).toString(16));
    }
  }
}
console.log([...prints].sort().join('\n'));
