// Finds elements that a query of the document misses: those outside it, and those in shadow trees.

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
  /** @type {ShadowRoot[]} */
  #shadowRoots = [];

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
    aroundMethod(view.Element.prototype, 'attachShadow', (native, host, args) => {
      const root = native.apply(host, args);
      this.#shadowRoots.push(root);
      return root;
    });
  }

  /**
   * The elements that match, in the document and in the shadow trees that are connected to it.
   * @param {string} selector
   * @returns {Element[]}
   */
  select(selector) {
    const connected = this.#shadowRoots.filter((root) => Reflect.get(Node.prototype, 'isConnected', root));
    const lists = [
      Document.prototype.querySelectorAll.call(this.#run.document, selector),
      ...connected.map((root) => DocumentFragment.prototype.querySelectorAll.call(root, selector)),
    ];
    return lists.flatMap((list) => Array.prototype.slice.call(list));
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
