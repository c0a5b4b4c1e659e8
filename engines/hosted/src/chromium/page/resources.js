// Images and style sheets. Each arrives before the next task, and its `load` event is held.

import { aroundGetter, listen, waitUntil, withhold } from './natives.js';
import { onArrival } from './run.js';
import { ROOT } from './stack.js';

/** @import { Elements } from './elements.js' */
/** @import { Listeners } from './listeners.js' */
/** @import { Readiness } from './readiness.js' */
/** @import { Run } from './run.js' */

const LOADING_ELEMENTS = ['img', 'link', 'style'];

export class Resources {
  #run;
  #elements;
  /** The addresses of the style sheets that are on their way. @type {string[]} */
  #sheets = [];
  /** The event that each element has fired unseen. @type {Map<HTMLElement, Event>} */
  #events = new Map();
  /** The images that the program cannot know to have arrived, each with whether the page's `load` waits for it. @type {Map<Element, boolean>} */
  #early = new Map();

  /**
   * @param {Run} run
   * @param {Listeners} listeners
   * @param {Readiness} readiness
   * @param {Elements} elements
   */
  constructor(run, listeners, readiness, elements) {
    this.#run = run;
    this.#elements = elements;
    /** @param {Event} event */
    const take = (event) => {
      const element = /** @type {HTMLElement} */ (event.target);
      if (!event.isTrusted || !LOADING_ELEMENTS.includes(element.localName)) return;
      withhold(event);
      this.#events.set(element, event);
    };
    for (const type of ['load', 'error']) {
      listen(run.document, type, take);
      elements.watchers.push((element) => listen(element, type, take));
    }
    for (const name of ['complete', 'naturalWidth', 'naturalHeight', 'width', 'height']) {
      aroundGetter(run.view.HTMLImageElement.prototype, name, (read, image) => {
        const isPastLoad = this.#early.get(image) && readiness.stage === 'complete' && run.attendsTo('load');
        if (this.#early.has(image) && !isPastLoad) run.sample('measurement');
        return read();
      });
    }
    run.reviews.push(async () => {
      await this.#awaitImages();
      await this.awaitSheets();
      if (this.#events.size === 0) return;
      // They may have arrived in any order.
      for (const element of new Set([...elements.all('img'), ...elements.all('link'), ...this.#events.keys()])) {
        const event = this.#events.get(element);
        if (event) this.#early.set(element, readiness.stage !== 'complete');
        if (!event || !listeners.hears(listeners.pathOf(element).filter((target) => target !== run.view), event.type)) continue;
        const steps = readiness.delayingLoad(() => {
          this.#early.delete(element);
          return listeners.fire(element, event, { target: element });
        });
        run.hold('fetch-tasks', `the \`${event.type}\` event of a \`<${element.localName}>\``, onArrival, steps, elements.originOf(element));
      }
      this.#events.clear();
    });
  }

  /** @param {string} address */
  takeSheet(address) {
    this.#sheets.push(address);
  }

  async awaitSheets() {
    const { performance } = this.#run.view;
    while (this.#sheets.length > 0) {
      const address = /** @type {string} */ (this.#sheets.shift());
      await waitUntil(() => this.#run.isOver || Performance.prototype.getEntriesByName.call(performance, address).length > 0);
      await this.#run.endTask();
    }
  }

  async #awaitImages() {
    const run = this.#run;
    const images = this.#elements.all('img');
    for (const image of images.filter((image) => !isComplete(image))) {
      if (image.loading === 'lazy') return run.refuse('an image that loads lazily', this.#elements.originOf(image));
      await waitUntil(() => run.isOver || isComplete(image));
    }
    const foreign = images.find(({ src }) => /^https?:/.test(src) && !src.startsWith(ROOT));
    if (foreign) run.refuse(`the image \`${foreign.src}\`, which is not a file beside the page`, this.#elements.originOf(foreign));
    return images.length > 0 ? run.endTask() : undefined;
  }
}

/** @param {HTMLImageElement} image */
function isComplete(image) {
  return Reflect.get(HTMLImageElement.prototype, 'complete', image);
}
