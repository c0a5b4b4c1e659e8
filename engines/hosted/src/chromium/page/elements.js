// Finds the elements that load something, including those that are outside the document.

import { aroundMethod } from './natives.js';

/** @import { Run } from './run.js' */
/** @import { Location } from './types.js' */

const FOLLOWED = ['script', 'img', 'link', 'iframe', 'audio', 'video'];

export class Elements {
  /** These are shown each such element that a script makes. @type {((element: HTMLElement) => void)[]} */
  watchers = [];

  #run;
  /** Each with where it was made. @type {Map<Element, Location | null>} */
  #made = new Map();

  /** @param {Run} run */
  constructor(run) {
    const { view } = run;
    this.#run = run;
    for (const name of ['createElement', 'createElementNS']) {
      aroundMethod(view.Document.prototype, name, (native, self, args) => {
        const element = native.apply(self, args);
        if (FOLLOWED.includes(element.localName)) this.#follow(element);
        return element;
      });
    }
    view.Image = new Proxy(view.Image, { construct: (native, args) => this.#follow(Reflect.construct(native, args)) });
  }

  /**
   * @template {'script' | 'img' | 'link'} Name
   * @param {Name} name
   * @returns {HTMLElementTagNameMap[Name][]}
   */
  made(name) {
    return /** @type {any[]} */ ([...this.#made.keys()].filter((element) => element.localName === name));
  }

  /**
   * Those of the document in its order, and then the others.
   * @template {'script' | 'img' | 'link'} Name
   * @param {Name} name
   * @returns {HTMLElementTagNameMap[Name][]}
   */
  all(name) {
    const inDocument = /** @type {any} */ (Document.prototype.getElementsByTagName.call(this.#run.document, name));
    return [...new Set([...Array.prototype.slice.call(inDocument), ...this.made(name)])];
  }

  /** @param {Element} element */
  originOf(element) {
    return this.#made.get(element) ?? null;
  }

  /** @param {HTMLElement} element */
  #follow(element) {
    this.#made.set(element, this.#run.here());
    for (const watcher of this.watchers) watcher(element);
    return element;
  }
}
