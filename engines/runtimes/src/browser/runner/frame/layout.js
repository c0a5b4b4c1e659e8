/** @import { Run } from '../run.js' */
/** @import { Tools } from '../types.js' */

/**
 * Marks each read of geometry. Chromium reports its count of layouts at every time stamp,
 * and loopcheck logs the reads across which it grew.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchLayout(run, { around }) {
  if (!run.job.layout) return;
  const { apply, get } = Reflect;
  const { timeStamp } = console;
  /** @param {() => unknown} read */
  const measured = (read) => {
    if (run.isOver) return read();
    timeStamp('loopcheck');
    try {
      return read();
    } finally {
      timeStamp('loopcheck');
      run.send('read');
    }
  };

  const sides = ['Width', 'Height', 'Top', 'Left'];
  /** @type {[object, string[]][]} */
  const reads = [
    [HTMLElement.prototype, [...sides.map((side) => `offset${side}`), 'offsetParent', 'innerText']],
    [Element.prototype, sides.flatMap((side) => [`client${side}`, `scroll${side}`])],
    [Element.prototype, ['getBoundingClientRect', 'getClientRects']],
    [Range.prototype, ['getBoundingClientRect', 'getClientRects']],
    [Document.prototype, ['elementFromPoint', 'elementsFromPoint']],
    [window, ['scrollX', 'scrollY', 'pageXOffset', 'pageYOffset']],
  ];
  for (const [owner, names] of reads) {
    for (const name of names) {
      const getter = Object.getOwnPropertyDescriptor(owner, name)?.get;
      if (getter) {
        Object.defineProperty(owner, name, {
          get() {
            return measured(() => apply(getter, this, []));
          },
        });
      } else {
        around(owner, name, (native, self, args) => measured(() => apply(native, self, args)));
      }
    }
  }

  around(window, 'getComputedStyle', (native, self, args) => {
    /** @type {ProxyHandler<any>} */
    const traps = {
      get(style, key) {
        const value = measured(() => get(style, key));
        return typeof value === 'function' ? (/** @type {any[]} */ ...rest) => measured(() => apply(value, style, rest)) : value;
      },
    };
    return new Proxy(apply(native, self, args), traps);
  });
}
