// The files of scripts and modules. The site keeps each back until the loop lets it arrive.
//
// A module arrives together with all that it imports, but for a file that another job waits for.

import { piecesOf } from './markup.js';
import { listen, withhold } from './natives.js';
import { inSource, onArrival } from './run.js';
import { ROOT, fileName } from './stack.js';

/** @import { Elements } from './elements.js' */
/** @import { Mutations } from './mutations.js' */
/** @import { Readiness } from './readiness.js' */
/** @import { Request } from './requests.js' */
/** @import { Run } from './run.js' */

/** The type of the event that an element has fired, or that event if it is still to be fired. @typedef {{ type?: string, withheld?: Event }} Finish */

/** Chromium has six connections to a site, and one must stay free. */
const MOST_HELD_FILES = 5;

export class Scripts {
  /** The script elements that have been seen to start. @type {WeakSet<Element>} */
  started = new WeakSet();

  #run;
  #readiness;
  #mutations;
  #elements;
  /** The files that jobs wait for. @type {Set<string>} */
  #held = new Set();
  /** The file that the site is serving. @type {string | undefined} */
  #arriving;
  /** Modules that have been asked for, and that arrive with no job of their own. @type {Set<string>} */
  #dependencies = new Set();
  /** The addresses that have been asked for, and have not failed. @type {Set<string>} */
  #requested = new Set();
  /** The files that the markup's script elements name. The browser keeps these from run to run, so the site cannot hold them. */
  #ofMarkup;
  #isLoadingGraph = false;
  /** Ends the wait for each element. @type {Map<EventTarget, (finish: Finish) => void>} */
  #awaited = new Map();

  /**
   * @param {Run} run
   * @param {Readiness} readiness
   * @param {Mutations} mutations
   * @param {Elements} elements
   */
  constructor(run, readiness, mutations, elements) {
    this.#run = run;
    this.#readiness = readiness;
    this.#mutations = mutations;
    this.#elements = elements;
    const addresses = piecesOf(run.setup).flatMap(({ script }) => script?.getAttribute('src') ?? []);
    this.#ofMarkup = new Set(addresses.map((address) => pathOf(URL.parse(address, ROOT)?.href ?? '')));
    for (const type of ['load', 'error']) listen(run.document, type, (event) => this.#noteFinished(event));
    run.reviews.push(() => this.#review());
  }

  /** Whether a job waits for a file. */
  get isWaiting() {
    return this.#held.size > 0;
  }

  /** @param {Request} request */
  take({ address, askedBy, at }) {
    const run = this.#run;
    const file = pathOf(address);
    const name = fileName(address, run.setup.entry);
    if (file === this.#arriving) {
      // The site is serving it, so this request could not be held.
      if (askedBy === 'script') run.refuse(`asking for \`${name}\` again in the task that brings it`, at);
      return;
    }
    const element = this.#elements.all('script').find((script) => !this.started.has(script) && pathOf(script.src) === file);
    // The browser tells again of a request that the site has redirected.
    if (!element && this.#requested.has(address)) return;
    this.#requested.add(address);
    if (!element && (askedBy === 'driver' || (askedBy === 'document' && this.#isLoadingGraph))) {
      this.#dependencies.add(address);
      return;
    }
    if (this.#held.has(file) || this.#ofMarkup.has(file)) {
      run.refuse(`asking for \`${name}\`, which another script element or \`import()\` loads too`, at);
      return;
    }
    this.#held.add(file);
    if (this.#held.size > MOST_HELD_FILES) run.refuse(`more than ${MOST_HELD_FILES} imports and inserted scripts at once`, at);
    if (!element) {
      run.hold('script-order', `the import of \`./${name}\``, onArrival, () => this.#bringGraph([address]), at);
      return;
    }
    this.started.add(element);
    const steps = isModule(element) ? () => this.#bringGraph([address]) : () => this.runClassic(element, () => {});
    const place = element.async ? onArrival : inSource('OrderedScripts');
    run.hold('script-order', labelOf(element), place, this.#readiness.delayingLoad(steps), at);
  }

  /**
   * Lets the file of a classic script arrive, and waits until it has run. Gives its event, if that is still to be fired.
   * @param {HTMLScriptElement} script
   * @param {() => unknown} start Makes the browser ask for the file.
   */
  async runClassic(script, start) {
    const finished = this.#finishOf(script);
    await this.#whileServing(script.src, async () => {
      await start();
      await finished;
    });
    return this.#run.isOver ? undefined : (await finished).withheld;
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
    this.#finishOf(script).then(finish);
    // An inline module fires no `load` event, and so calls this.
    Object.assign(run.frame, { enter: finish });
    this.#isLoadingGraph = true;
    run.notes.mayBeInTask = true;
    await start();
    await run.endTask();
    run.notes.mayBeInTask = false;
    await this.#bringGraph([]);
    if (!hasFinished && this.isWaiting) run.refuse(`${labelOf(script)}, since it may need a file that an \`import()\` waits for`, null);
  }

  /** @param {string[]} roots */
  async #bringGraph(roots) {
    this.#isLoadingGraph = true;
    for (const address of roots) this.#dependencies.add(address);
    // One at a time, so that what waits for them goes on in the same order in every run.
    for (const address of this.#dependencies) {
      if (!this.#run.isOver) await this.#whileServing(address, () => this.#awaitModule(address));
      this.#dependencies.delete(address);
    }
    this.#isLoadingGraph = false;
  }

  /** A hint to preload a module joins the request that is under way, and tells when that is over. @param {string} address */
  async #awaitModule(address) {
    const { document } = this.#run;
    const hint = Object.assign(Document.prototype.createElement.call(document, 'link'), { rel: 'modulepreload', href: address });
    const finished = this.#finishOf(hint);
    await this.#mutations.unseen(() => {
      document.documentElement.append(hint);
      hint.remove();
    });
    if ((await finished).type === 'error') this.#requested.delete(address);
  }

  /**
   * @param {string} address
   * @param {() => Promise<void>} wait
   */
  async #whileServing(address, wait) {
    const run = this.#run;
    this.#arriving = pathOf(address);
    this.#held.delete(this.#arriving);
    run.send({ serve: { path: this.#arriving, mayBeCached: this.#ofMarkup.has(this.#arriving) } });
    run.notes.mayBeInTask = true;
    await Promise.race([wait(), run.ended]);
    await run.endTask();
    run.notes.mayBeInTask = false;
    if (!this.#ofMarkup.has(pathOf(address))) run.send({ serve: null });
    this.#arriving = undefined;
  }

  /**
   * @param {HTMLElement} element
   * @returns {Promise<Finish>}
   */
  #finishOf(element) {
    for (const type of ['load', 'error']) listen(element, type, (event) => this.#noteFinished(event));
    return new Promise((resolve) => this.#awaited.set(element, resolve));
  }

  /** @param {Event} event */
  #noteFinished(event) {
    const finish = event.isTrusted && event.target && this.#awaited.get(event.target);
    if (!finish) return;
    // A cached script runs within the driver's own call, where no microtask can come before its event.
    if (this.#run.depth > 0) withhold(event);
    finish(this.#run.depth > 0 ? { withheld: event } : { type: event.type });
  }

  async #review() {
    const run = this.#run;
    if (this.#dependencies.size > 0) await this.#bringGraph([]);
    const isUnheld = (/** @type {HTMLScriptElement} */ script) =>
      isModule(script) && script.isConnected && !script.hasAttribute('src') && script.text !== '' && !this.started.has(script);
    const unheld = this.#elements.made('script').find(isUnheld);
    if (unheld) run.refuse('an inline module that a script inserts', this.#elements.originOf(unheld));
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

/** What the site knows a request by. A file can be named from the site's folder, or from `/`. @param {string} address */
function pathOf(address) {
  return address.split('#')[0].replace(address.startsWith(ROOT) ? ROOT : `${origin}/`, '');
}
