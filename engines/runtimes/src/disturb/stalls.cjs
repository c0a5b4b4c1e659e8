// Runs ahead of a program, and holds its thread up at random, as a busy machine would.
// Each thread and process draws its own habits, so that in some runs only one of them is slow.
{
  const globals = /** @type {any} */ (globalThis);
  const { random } = Math;
  const now = performance.now.bind(performance);
  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => choices[Math.floor(random() * choices.length)];

  const chance = pick([0.03, 0.15, 0.5]);
  const longestMs = pick([2, 10, 40, 150]);
  let budgetMs = 400;

  // Reading `process` ahead of a program would change how Deno orders its ticks.
  const isNode = !globals.Deno && !globals.Bun && typeof require === 'function';
  const maySleep = !globals.document && typeof SharedArrayBuffer === 'function';
  const cell = maySleep ? new Int32Array(new SharedArrayBuffer(4)) : null;
  const { wait } = Atomics;

  const stall = (/** @type {number} */ ms) => {
    budgetMs -= ms;
    const end = now() + ms;
    if (cell) wait(cell, 0, 0, ms);
    else while (now() < end);
  };
  const perhapsStall = () => {
    if (budgetMs > 0 && random() < chance) stall(random() * longestMs);
  };

  /**
   * Makes a method stall now and then, before and after its work.
   * @param {any} owner
   * @param {string} name
   * @param {number} calls How many of its calls may stall.
   */
  const stallAround = (owner, name, calls = Infinity) => {
    if (typeof owner?.[name] !== 'function') return;
    owner[name] = new Proxy(owner[name], {
      apply(native, self, args) {
        if (calls-- <= 0) return Reflect.apply(native, self, args);
        perhapsStall();
        const result = Reflect.apply(native, self, args);
        perhapsStall();
        return result;
      },
    });
  };

  for (const name of ['log', 'info', 'debug']) stallAround(console, name);
  for (const name of ['setTimeout', 'setInterval', 'setImmediate']) stallAround(globals, name);
  // A busy-wait on a clock would use up the whole budget.
  for (const clock of [Date, performance]) stallAround(clock, 'now', 6);

  if (isNode) {
    // These come around every callback, and whenever a handle or a request is made.
    require('async_hooks').createHook({ init: perhapsStall, before: perhapsStall, after: perhapsStall }).enable();
    // This comes after the main script, ahead of the loop's first turn.
    stallAround(require('module').prototype, '_compile');
    // A worker or a child that is slow to start.
    if (random() < 0.3) stall(random() * longestMs);
  } else {
    for (const name of ['fetch', 'requestAnimationFrame', 'postMessage']) stallAround(globals, name);
    for (const sender of [globals.Worker, globals.MessagePort]) stallAround(sender?.prototype, 'postMessage');
  }
}
