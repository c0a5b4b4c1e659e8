// Script elements that wait for files.

import { inSource, onArrival } from './run.js';
import { editOf, pathOf } from './script-files.js';
import { ROOT } from './stack.js';

/** @import { Elements } from './elements.js' */
/** @import { Piece } from './markup.js' */
/** @import { Readiness } from './readiness.js' */
/** @import { Request } from './requests.js' */
/** @import { Run } from './run.js' */
/** @import { ScriptFiles } from './script-files.js' */

export class Scripts {
  /** The script elements that have been seen to start. @type {WeakSet<Element>} */
  started = new WeakSet();

  #run;
  #readiness;
  #files;
  #elements;

  /**
   * @param {Run} run
   * @param {Readiness} readiness
   * @param {ScriptFiles} files
   * @param {Elements} elements
   */
  constructor(run, readiness, files, elements) {
    this.#run = run;
    this.#readiness = readiness;
    this.#files = files;
    this.#elements = elements;
    run.reviews.push(() => this.#refuseInsertedInlineModule());
  }

  /** @param {Request} request */
  take(request) {
    const { address, at } = request;
    const element = this.#elements.all('script').find((script) => !this.started.has(script) && pathOf(script.src) === pathOf(address));
    if (!element) {
      this.#files.takeModule(request);
      return;
    }
    this.started.add(element);
    this.#files.holdForElement(address, at);
    const steps = isModule(element) ? () => this.runModule(element, () => {}) : () => this.runClassic(element, () => {});
    const place = element.async ? onArrival : inSource('OrderedScripts');
    this.#run.hold('script-order', labelOf(element), place, this.#readiness.delayingLoad(steps), at);
  }

  /**
   * Lets the file of a classic script arrive, and waits until it has run. Gives its event, if that is still to be fired.
   * @param {HTMLScriptElement} script
   * @param {() => unknown} start Makes the browser ask for the file.
   */
  runClassic(script, start) {
    return this.#files.bringClassic(script, start);
  }

  /**
   * Lets the files of a module script arrive, which then runs.
   * @param {HTMLScriptElement} script
   * @param {() => unknown} start Makes the browser ask for them.
   */
  async runModule(script, start) {
    const run = this.#run;
    let hasFinished = false;
    const finish = () => void (hasFinished = true);
    this.#files.finishOf(script).then(finish);
    // An inline module fires no `load` event, and so calls this.
    Object.assign(run.frame, { enter: finish });
    await this.#files.bringGraph(script.src ? [script.src] : [], start);
    if (!hasFinished && this.#files.isKeepingAnImportBack) {
      run.refuse(`${labelOf(script)}, since it may need a file that an \`import()\` waits for`, null);
    }
  }

  /**
   * The text of an inline script of the markup, with its calls of `import()` routed to imports.js.
   * @param {HTMLScriptElement} script
   * @param {Piece} piece
   */
  async textToRun(script, piece) {
    const { text } = script;
    if (!text.includes('import')) return text;
    if (piece.edited?.from !== text) piece.edited = { from: text, to: await this.#run.edited(text, editOf(isModule(script), '')) };
    return piece.edited.to;
  }

  #refuseInsertedInlineModule() {
    const isUnheld = (/** @type {HTMLScriptElement} */ script) =>
      isModule(script) && script.isConnected && !script.hasAttribute('src') && script.text !== '' && !this.started.has(script);
    const unheld = this.#elements.made('script').find(isUnheld);
    if (unheld) this.#run.refuse('an inline module that a script inserts', this.#elements.originOf(unheld));
  }
}

/** @param {HTMLScriptElement} script */
export function isModule(script) {
  return script.type.trim().toLowerCase() === 'module';
}

/** @param {HTMLScriptElement} script */
export function labelOf(script) {
  const noun = isModule(script) ? 'module' : 'script';
  const address = script.getAttribute('src');
  return address === null ? `the inline ${noun}` : `the ${noun} \`${address.replace(ROOT, '')}\``;
}
