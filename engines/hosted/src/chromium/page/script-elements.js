// Runs the script elements of the markup, each at the moment that the parser is told to.

import { linesIn } from './markup.js';
import { aroundGetter, aroundMethod } from './natives.js';
import { isModule } from './scripts.js';
import { INLINE_SCRIPT } from './stack.js';

/** @import { Piece } from './markup.js' */
/** @import { Page } from './types.js' */

/** A type of script that the browser leaves alone. */
const INERT = 'text/plain';

/**
 * When a script element runs, by its attributes.
 * @param {HTMLScriptElement} script
 * @returns {'never' | 'now' | 'async' | 'deferred'}
 */
export function timingOf(script) {
  const isClassic = /^$|\/(x-)?(java|ecma)script$/i.test(script.type.trim()) && !script.noModule;
  if (!isClassic && !isModule(script)) return 'never';
  if (isClassic && !script.hasAttribute('src')) return 'now';
  if (script.hasAttribute('async')) return 'async';
  return isModule(script) || script.defer ? 'deferred' : 'now';
}

export class ScriptElements {
  #page;
  /** The parser's script that is running, or whose microtasks are. @type {HTMLScriptElement | null} */
  #current = null;
  #isParserWaiting = false;

  /** @param {Page} page */
  constructor(page) {
    const { run, scripts, elements } = page;
    const { prototype } = run.view.Document;
    this.#page = page;
    aroundGetter(prototype, 'currentScript', (read, self) => read() ?? (self === run.document ? this.#current : null));
    for (const name of ['write', 'writeln', 'open', 'close']) {
      aroundMethod(prototype, name, (native, self, args) => {
        if (self !== run.document) return native.apply(self, args);
        const mayWrite = name.startsWith('write') && this.#isParserWaiting && Reflect.get(Document.prototype, 'currentScript', self) !== null;
        if (!mayWrite) run.refuseCall(`\`document.${name}\`, other than writing from a script that the parser runs`);
        const before = elements.all('script');
        native.apply(self, args);
        const written = elements.all('script').filter((script) => !before.includes(script) && !elements.made('script').includes(script));
        if (written.some((script) => script.src || isModule(script))) run.refuseCall('`document.write` of a script that has to be loaded');
        return written.forEach((script) => scripts.started.add(script));
      });
    }
  }

  /** @param {string} markup */
  write(markup) {
    Document.prototype.write.call(this.#page.run.document, markup);
  }

  /**
   * Gives the parser the end tag of a script that blocks it, and waits until that has run.
   * @param {HTMLScriptElement} script
   * @param {Piece} piece
   */
  async runNow(script, piece) {
    const { run, scripts, mutations, listeners } = this.#page;
    const endScript = async () => {
      this.#current = script;
      run.attempt(() => this.write(piece.endTag));
      await run.endTask();
      this.#current = null;
    };
    this.#isParserWaiting = true;
    if (script.hasAttribute('src')) {
      const event = await scripts.runClassic(script, endScript);
      if (event) await listeners.fire(script, event);
    } else {
      const node = /** @type {Text | null} */ (script.firstChild);
      const text = node?.data ?? '';
      const toRun = withPlace(await scripts.textToRun(script, piece), piece);
      if (node) await mutations.unseen(() => (node.data = toRun));
      await endScript();
      if (node) await mutations.unseen(() => (node.data = text));
    }
    this.#isParserWaiting = false;
  }

  /**
   * Gives the parser the end tag of a script that is to run later, so that it does not start.
   * @param {HTMLScriptElement} script
   * @param {Piece} piece
   * @returns {Promise<() => Promise<void>>} What runs it.
   */
  async putOff(script, piece) {
    const { run, scripts, mutations } = this.#page;
    const type = script.getAttribute('type');
    await mutations.unseen(() => {
      script.type = INERT;
      this.write(piece.endTag);
      if (type === null) script.removeAttribute('type');
      else script.type = type;
    });
    // A script that has not started does so when it gets a new child.
    const start = async () => {
      const text = script.hasAttribute('src') ? undefined : await scripts.textToRun(script, piece);
      await mutations.unseen(() => {
        const children = [...script.childNodes];
        script.replaceChildren(text === undefined ? ' ' : withPlace(`frameElement.enter();${text.replace(/^#!/, '//')}`, piece));
        script.replaceChildren(...children);
      });
    };
    return async () => {
      if (!script.isConnected) run.refuse('removing a script element that waits to run', null);
      else await (isModule(script) ? scripts.runModule(script, start) : scripts.runClassic(script, start));
    };
  }
}

/**
 * The text of an inline script, so that stacks show its lines in the program's file. A written script has no place of its own.
 * @param {string} text
 * @param {Piece} piece
 */
function withPlace(text, piece) {
  const linesBefore = Math.max(piece.line - linesIn(text) - 1, 0);
  return `${'\n'.repeat(linesBefore)}${linesBefore > 0 ? text.replace(/^#!/, '//') : text}\n//# sourceURL=${INLINE_SCRIPT}`;
}
