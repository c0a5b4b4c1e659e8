// Tells an entry point that does not parse from one that throws a `SyntaxError` as it runs.
'use strict';

const { binding, internal } = require('./internals.cjs');
const { run } = require('./report.cjs');

const { ModuleWrap } = binding('module_wrap');
const ARROW = binding('util').privateSymbols.arrow_message_private_symbol;
const COMMONJS_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

/** @typedef {{ message: string, line: number, column: number }} Fault */

/** @param {() => unknown} parse @returns {Fault | null} */
function faultOf(parse) {
  try {
    parse();
    return null;
  } catch (/** @type {any} */ error) {
    // Node gives the place as three lines: the file and line, the source, and carets under it.
    const [place, , carets = ''] = String(error[ARROW] ?? error.stack).split('\n');
    const line = Number(place.slice(place.lastIndexOf(':') + 1)) || 1;
    return { message: String(error.message).split('\n')[0].toWellFormed(), line, column: Math.max(carets.indexOf('^'), 0) + 1 };
  }
}

/** @returns {Fault | null} */
function syntaxErrorOfEntry() {
  const extension = internal('path').extname(run.entry);
  let source = internal('fs').readFileSync(run.entry, 'utf8');
  if (extension.endsWith('ts')) {
    const fault = faultOf(() => (source = internal('module').stripTypeScriptTypes(source)));
    if (fault !== null) return fault;
  }
  const asScript = () => faultOf(() => internal('vm').compileFunction(source, COMMONJS_PARAMETERS, { filename: run.entry }));
  const asModule = () => faultOf(() => new ModuleWrap(run.entry, undefined, source, 0, 0));
  if (extension.startsWith('.c')) return asScript();
  if (extension.startsWith('.m')) return asModule();
  // Of two readings that fail, the one that gets further is likely meant.
  const [first, second] = [asScript(), asModule()];
  if (first === null || second === null) return null;
  return second.line > first.line || (second.line === first.line && second.column > first.column) ? second : first;
}

module.exports = { syntaxErrorOfEntry };
