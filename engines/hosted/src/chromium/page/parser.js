// Feeds the browser's parser with `document.write`, as much in each task as the loop says.

import { NAVIGATION } from './guards.js';
import { piecesOf } from './markup.js';
import { aroundMethod } from './natives.js';
import { inSource, onArrival } from './run.js';
import { ScriptElements, timingOf } from './script-elements.js';
import { labelOf } from './scripts.js';

/** @import { Page } from './types.js' */

/** A program looks at its document through these. */
const DOM_CLASSES = ['Document', 'Node', 'Element', 'HTMLElement', 'HTMLCollection', 'NodeList'];

export class Parser {
  #page;
  #scriptElements;
  #pieces;
  #piece = 0;
  #slice = 0;
  /** Tells what each write has inserted. */
  #observer;
  #hasCustomElements = false;
  /** Until a script has run or the page needs a frame, nothing can come between the parser's tasks. */
  #mayHaveOtherTasks = false;
  #isWatchingLooks = false;
  /** Whether another task is running, with content still to come. */
  #mayBeSeen = false;
  /** The tasks of which one will be the parser's next. @type {number[]} */
  #waysOn = [];
  /** @type {{ label: string, steps: () => Promise<void> }[]} */
  #deferred = [];

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#scriptElements = new ScriptElements(page);
    this.#pieces = piecesOf(page.run.setup);
    this.#observer = page.mutations.newOwnObserver();
    aroundMethod(page.run.view.CustomElementRegistry.prototype, 'define', (native, self, args) => {
      this.#hasCustomElements = true;
      return native.apply(self, args);
    });
  }

  /**
   * One task of the parser's, up to and including the next script.
   * @param {number} mostNodes It pauses sooner, once it has inserted this many.
   */
  async parse(mostNodes = Infinity) {
    const { run, readiness } = this.#page;
    const piece = this.#pieces[this.#piece];
    readiness.isParserRunning = true;
    const script = await this.#insertNodes(mostNodes);
    if (this.#slice === piece.slices.length) {
      // A mutation observer sees a script before it starts, which is how pages block one.
      await run.endTask();
      if (script) await this.#prepare(script);
      else this.#scriptElements.write(piece.endTag);
      [this.#piece, this.#slice] = [this.#piece + 1, 0];
    }
    readiness.isParserRunning = false;
    this.#refuseIfStopped();
    if (!run.isOver) await this.#goOn();
  }

  /**
   * Runs a task that is not the parser's. If that looks at the document, it matters where the parser has paused.
   * @param {() => unknown} steps
   */
  async whilePaused(steps) {
    const { run } = this.#page;
    this.#mayBeSeen = Boolean(this.#pieces[this.#piece]?.hasContent) && !run.attendsTo('parser pauses');
    if (this.#mayBeSeen && !this.#isWatchingLooks) this.#watchLooks();
    await steps();
    if (this.#page.readiness.stage === 'parsing') await run.endTask();
    this.#mayBeSeen = false;
    if (this.#page.readiness.stage === 'parsing') this.#refuseIfStopped();
  }

  /** A page with no body yet gets no `beforeunload` event. The only sign that it is being left is that its parser stops. */
  #refuseIfStopped() {
    const { run } = this.#page;
    if (Reflect.get(Document.prototype, 'readyState', run.document) !== 'loading') run.refuse(NAVIGATION, null);
  }

  #watchLooks() {
    const { run } = this.#page;
    this.#isWatchingLooks = true;
    /** @type {ProxyHandler<any>} */
    const traps = {
      apply: (native, self, args) => {
        if (this.#mayBeSeen) run.notice('parser pauses');
        return Reflect.apply(native, self, args);
      },
    };
    for (const { prototype } of DOM_CLASSES.map((name) => run.view[name])) {
      for (const [name, { get, value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
        if (/^on|^create|^(constructor|readyState|hidden|visibilityState)$/.test(name)) continue;
        if (get) Object.defineProperty(prototype, name, { get: new Proxy(get, traps) });
        else if (typeof value === 'function') prototype[name] = new Proxy(value, traps);
      }
    }
  }

  /** @param {number} job */
  isOwnJob(job) {
    return this.#waysOn.includes(job);
  }

  /**
   * Gives the script element whose end tag is next, if it gets that far.
   * @param {number} mostNodes
   */
  async #insertNodes(mostNodes) {
    const { run, resources, elements } = this.#page;
    const { slices } = this.#pieces[this.#piece];
    for (let inserted = 0; inserted < mostNodes && this.#slice < slices.length; ) {
      const slice = slices[this.#slice++];
      // The parser lets microtasks run before and after it makes a custom element.
      const mayBeCustom = this.#hasCustomElements && /^<[^\s!/>]+-/.test(slice);
      if (mayBeCustom) await run.endTask();
      const nodes = this.#write(slice);
      inserted += Math.min(nodes.length, 1);
      const script = nodes.find((node) => node.nodeName === 'SCRIPT' && !elements.made('script').includes(node));
      if (script) {
        // The parser would keep the text to itself until the end tag, and then run it at once.
        const text = slices.slice(this.#slice).join('');
        if (text !== this.#pieces[this.#piece].script?.text) run.refuse('a script element whose end loopcheck cannot find', null);
        if (text !== '') Element.prototype.append.call(script, text);
        this.#slice = slices.length;
        return /** @type {HTMLScriptElement} */ (script);
      }
      if (mayBeCustom || nodes.some((node) => node.nodeName === 'LINK' || slice.toLowerCase() === '</style>')) {
        await run.endTask();
        await resources.awaitSheets();
      }
      // A frame may give it the focus before the next script.
      if (nodes.some((node) => node instanceof run.view.Element && Element.prototype.hasAttribute.call(node, 'autofocus'))) {
        this.#mayHaveOtherTasks = true;
        break;
      }
    }
    return undefined;
  }

  /**
   * @param {string} markup
   * @returns {any[]} The nodes that it inserted.
   */
  #write(markup) {
    const { observe, takeRecords, disconnect } = MutationObserver.prototype;
    observe.call(this.#observer, this.#page.run.document, { childList: true, subtree: true });
    this.#scriptElements.write(markup);
    const records = Array.prototype.slice.call(takeRecords.call(this.#observer));
    disconnect.call(this.#observer);
    return records.flatMap((record) => Array.prototype.slice.call(record.addedNodes));
  }

  /** "Prepare the script element". @param {HTMLScriptElement} script */
  async #prepare(script) {
    const { run, scripts, readiness, resources } = this.#page;
    const piece = this.#pieces[this.#piece];
    const timing = script.isConnected ? timingOf(script) : 'never';
    scripts.started.add(script);
    await resources.awaitSheets();
    if (timing === 'never') return this.#scriptElements.write(piece.endTag);
    this.#mayHaveOtherTasks ||= timing !== 'deferred';
    if (timing === 'now') return this.#scriptElements.runNow(script, piece);
    const steps = await this.#scriptElements.putOff(script, piece);
    if (timing === 'deferred') this.#deferred.push({ label: labelOf(script), steps });
    else run.hold('script-order', labelOf(script), onArrival, readiness.delayingLoad(steps));
    return undefined;
  }

  /** @returns {Promise<void>} */
  async #goOn() {
    const { run, mutations } = this.#page;
    const piece = this.#pieces[this.#piece];
    if (!piece) {
      return run.attendsTo('end of parsing') ? this.#pause('the end of parsing', () => this.#stop(true)) : this.#stop(false);
    }
    const timing = piece.script ? timingOf(piece.script) : 'never';
    const label = timing === 'now' && piece.script ? labelOf(piece.script) : 'more of the page';
    if (mutations.isDocumentObserved && piece.hasContent) {
      run.notice('parser pauses');
      run.notice('parser batches');
    }
    if (this.#mayHaveOtherTasks && piece.nodes > 0 && run.attendsTo('parser pauses')) return this.#pauseAnywhere(label);
    // To put a script on the list of deferred ones runs nothing.
    const isUnnoticed = !piece.hasContent && (timing === 'deferred' || timing === 'never');
    return isUnnoticed ? this.parse() : this.#pause(label, () => this.parse());
  }

  /**
   * Lets other tasks run before `steps`, if there can be any.
   * @param {string} label
   * @param {() => Promise<void>} steps
   */
  async #pause(label, steps) {
    if (this.#mayHaveOtherTasks) this.#waysOn = [this.#page.run.hold('script-order', label, inSource({ Parser: 0 }), steps)];
    else await steps();
  }

  /** Lets the parser stop after the next node or, if that shows, after any up to the next script. @param {string} label */
  #pauseAnywhere(label) {
    const { run } = this.#page;
    const piece = this.#pieces[this.#piece];
    const slicesLeft = piece.slices.slice(this.#slice).filter((slice) => !slice.startsWith('</')).length;
    const ways = run.attendsTo('parser batches') ? Math.max(Math.min(piece.nodes, slicesLeft), 1) : 1;
    this.#waysOn = Array.from({ length: ways }, (_, way) =>
      run.hold('script-order', label, inSource({ Parser: way }), () => {
        for (const other of this.#waysOn) run.cancel(other);
        return this.parse(way + 1);
      }),
    );
  }

  /** "Stop parsing". @param {boolean} isOwnTask Whether this is the moment at which that really happens. */
  async #stop(isOwnTask) {
    const { run, readiness } = this.#page;
    Document.prototype.close.call(run.document);
    await readiness.becomeInteractive();
    await this.#runDeferred(isOwnTask);
  }

  /**
   * @param {boolean} isOwnTask
   * @returns {Promise<void>}
   */
  async #runDeferred(isOwnTask) {
    const next = this.#deferred.shift();
    if (!next) return this.#page.readiness.finishContent(isOwnTask);
    return this.#pause(next.label, async () => {
      this.#mayHaveOtherTasks = true;
      await next.steps();
      await this.#runDeferred(true);
    });
  }
}
