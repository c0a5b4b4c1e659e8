// The files of scripts and modules. The site keeps each back until the loop lets it arrive.
//
// A module arrives together with all that it imports, but for a file that another job waits for.

import { piecesOf } from './markup.js';
import { listen, withhold } from './natives.js';
import { onArrival } from './run.js';
import { ROOT, fileName } from './stack.js';

/** @import { Elements } from './elements.js' */
/** @import { Mutations } from './mutations.js' */
/** @import { Request } from './requests.js' */
/** @import { Run } from './run.js' */
/** @import { Location } from './types.js' */

/** The type of the event that an element has fired, or that event if it is still to be fired. @typedef {{ type?: string, withheld?: Event }} Finish */

/** The global through which an edited script reaches imports.js. */
export const HOOKS = '$loopcheck';

/** Chromium has six connections to a site, and one must stay free. */
const MOST_KEPT_BACK = 5;

export class ScriptFiles {
  #run;
  #mutations;
  #elements;
  /** The files that jobs wait for. @type {Map<string, { isImport: boolean, isRequested: boolean }>} */
  #held = new Map();
  /** The file that the site is serving. @type {string | undefined} */
  #arriving;
  /** Modules that have been asked for, and that arrive with no job of their own. @type {Set<string>} */
  #dependencies = new Set();
  /** The addresses of the modules that have arrived. @type {Set<string>} */
  #arrived = new Set();
  /** The addresses that `import()` has asked for. @type {Set<string>} */
  #imported = new Set();
  /** The files that the markup's script elements name. The browser keeps these from run to run, so the site cannot hold them. */
  #ofMarkup;
  #isLoadingGraph = false;
  /** Ends the wait for each element. @type {Map<EventTarget, (finish: Finish) => void>} */
  #awaited = new Map();

  /**
   * @param {Run} run
   * @param {Mutations} mutations
   * @param {Elements} elements
   */
  constructor(run, mutations, elements) {
    this.#run = run;
    this.#mutations = mutations;
    this.#elements = elements;
    const addresses = piecesOf(run.setup).flatMap(({ script }) => script?.getAttribute('src') ?? []);
    this.#ofMarkup = new Set(addresses.map((address) => pathOf(URL.parse(address, ROOT)?.href ?? '')));
    for (const type of ['load', 'error']) listen(run.document, type, (event) => this.#noteFinished(event));
    listen(run.document, 'error', ({ isTrusted, target }) => {
      // The file may have been edited.
      if (isTrusted && target.integrity) run.refuse('an `integrity` attribute that the file does not match', elements.originOf(target));
    });
    run.reviews.push(() => (this.#dependencies.size > 0 ? this.bringGraph([]) : undefined));
  }

  /** Whether the browser has asked for a file, for another reason, that an `import()` is waiting for. */
  get isKeepingAnImportBack() {
    return [...this.#held.values()].some(({ isImport, isRequested }) => isImport && isRequested);
  }

  /** @param {string} address */
  hasArrived(address) {
    return this.#arrived.has(address);
  }

  /** The module's graph could not be fetched, so it counts as never asked for. @param {string} address */
  forget(address) {
    this.#arrived.delete(address);
  }

  /** @param {string} address */
  isPreloaded(address) {
    return this.#elements.all('link').some((link) => link.href === address && link.relList.contains('modulepreload'));
  }

  /** Has the search start again, with a module that announces its end however it is loaded. @param {string} address */
  announceFromNowOn(address) {
    this.#run.notice(interestIn(address));
  }

  /**
   * Holds the file of a script element that has been inserted. The caller holds the job that brings it.
   * @param {string} address
   * @param {Location | null} at
   */
  holdForElement(address, at) {
    if (pathOf(address) === this.#arriving) this.#refuse(address, ' again in the task that brings it', at);
    this.#hold(address, { isImport: false, isRequested: true }, at);
  }

  /**
   * Holds a job that brings a file for `import()`. The browser has not asked for it yet.
   * @param {string} address
   * @param {Location | null} at
   * @param {() => Promise<void>} steps
   */
  holdImport(address, at, steps) {
    this.#imported.add(address);
    this.#hold(address, { isImport: true, isRequested: false }, at);
    const noun = `the import of \`./${fileName(address, this.#run.setup.entry)}\``;
    this.#run.hold('script-order', noun, onArrival, steps, at);
  }

  /** Takes a request that is not a script element's. @param {Request} request */
  takeModule({ address, askedBy, at }) {
    if (pathOf(address) === this.#arriving || this.#dependencies.has(address)) return;
    const isOfGraph = askedBy === 'driver' || (askedBy === 'document' && this.#isLoadingGraph);
    if (!isOfGraph && !this.isPreloaded(address)) {
      this.#refuse(address, ' from an attribute, or from code that was made at run time or cannot be parsed', at);
      return;
    }
    this.#dependencies.add(address);
  }

  /**
   * Lets modules arrive, with all that they import.
   * @param {string[]} roots
   * @param {() => unknown} [start] Makes the browser ask for them.
   */
  async bringGraph(roots, start) {
    const run = this.#run;
    this.#isLoadingGraph = true;
    for (const address of roots) {
      this.#held.delete(pathOf(address));
      this.#dependencies.add(address);
    }
    if (start) {
      run.notes.mayBeInTask = true;
      await start();
      await run.endTask();
      run.notes.mayBeInTask = false;
    }
    // One at a time, so that what waits for them goes on in the same order in every run.
    for (const address of this.#dependencies) {
      const held = this.#held.get(pathOf(address));
      if (held) held.isRequested = true;
      else if (!run.isOver) await this.#bringModule(address);
      this.#dependencies.delete(address);
    }
    this.#isLoadingGraph = false;
    this.#refuseTooMany(null);
  }

  /**
   * Lets the file of a classic script arrive, and waits until it has run.
   * @param {HTMLScriptElement} script
   * @param {() => unknown} start Makes the browser ask for the file.
   * @returns {Promise<Event | undefined>} Its event, if that is still to be fired.
   */
  async bringClassic(script, start) {
    const finished = this.finishOf(script);
    this.#held.delete(pathOf(script.src));
    await this.#whileServing(script.src, editOf(false, script.src), async () => {
      await start();
      await finished;
    });
    return this.#run.isOver ? undefined : (await finished).withheld;
  }

  /**
   * Resolves at the element's `load` or `error` event.
   * @param {HTMLElement} element
   * @returns {Promise<Finish>}
   */
  finishOf(element) {
    for (const type of ['load', 'error']) listen(element, type, (event) => this.#noteFinished(event));
    return new Promise((resolve) => this.#awaited.set(element, resolve));
  }

  /**
   * @param {string} address
   * @param {{ isImport: boolean, isRequested: boolean }} how
   * @param {Location | null} at
   */
  #hold(address, how, at) {
    const file = pathOf(address);
    if (this.#held.has(file) || this.#ofMarkup.has(file)) this.#refuse(address, ', which another script element or `import()` loads too', at);
    this.#held.set(file, how);
    this.#refuseTooMany(at);
  }

  /** @param {Location | null} at */
  #refuseTooMany(at) {
    const keptBack = [...this.#held.values()].filter(({ isRequested }) => isRequested);
    if (keptBack.length > MOST_KEPT_BACK) this.#run.refuse(`more than ${MOST_KEPT_BACK} inserted scripts and preloaded imports at once`, at);
  }

  /**
   * @param {string} address
   * @param {string} how
   * @param {Location | null} at
   */
  #refuse(address, how, at) {
    this.#run.refuse(`asking for \`${fileName(address, this.#run.setup.entry)}\`${how}`, at);
  }

  /** A hint to preload a module joins the request that is under way, and tells when that is over. @param {string} address */
  async #bringModule(address) {
    const run = this.#run;
    const hint = Object.assign(Document.prototype.createElement.call(run.document, 'link'), { rel: 'modulepreload', href: address });
    const finished = this.finishOf(hint);
    const isAnnounced = this.#imported.has(address) || run.attendsTo(interestIn(address));
    // The module may run, and import itself, before the hint tells of it.
    this.#arrived.add(address);
    await this.#whileServing(address, editOf(true, address, isAnnounced), async () => {
      await this.#mutations.unseen(() => {
        run.document.documentElement.append(hint);
        hint.remove();
      });
      if ((await finished).type === 'error') this.forget(address);
    });
  }

  /**
   * @param {string} address
   * @param {ReturnType<typeof editOf>} edit
   * @param {() => Promise<void>} wait
   */
  async #whileServing(address, edit, wait) {
    const run = this.#run;
    const path = pathOf(address);
    const mayBeCached = this.#ofMarkup.has(path);
    this.#arriving = path;
    run.send({ serve: { path, mayBeCached, edit } });
    run.notes.mayBeInTask = true;
    await Promise.race([wait(), run.ended]);
    await run.endTask();
    run.notes.mayBeInTask = false;
    if (!mayBeCached) run.send({ serve: null });
    this.#arriving = undefined;
  }

  /** @param {Event} event */
  #noteFinished(event) {
    const finish = event.isTrusted && event.target && this.#awaited.get(event.target);
    if (!finish) return;
    // A cached script runs within the driver's own call, where no microtask can come before its event.
    if (this.#run.depth > 0) withhold(event);
    finish(this.#run.depth > 0 ? { withheld: event } : { type: event.type });
  }
}

/**
 * An `Edit` of edits.rs.
 * @param {boolean} isModule
 * @param {string} address It is empty for an inline script.
 * @param {boolean} isAnnounced Whether the module is to tell imports.js of its end.
 */
export function editOf(isModule, address, isAnnounced = false) {
  const quoted = JSON.stringify(address);
  return {
    isModule,
    importer: `${HOOKS}.importer(${isModule ? 'import.meta.resolve' : quoted}, (specifier) => import(specifier))`,
    announcer: isAnnounced ? `import * as ${HOOKS}Self from ${quoted}; ${HOOKS}.announcer(${quoted}, ${HOOKS}Self)` : null,
  };
}

/** What the site knows a request by. @param {string} address */
export function pathOf(address) {
  return address.split('#')[0].replace(ROOT, '');
}

/** interests.rs knows this prefix. @param {string} address */
function interestIn(address) {
  return `module ${pathOf(address)}`;
}
