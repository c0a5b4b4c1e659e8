// A real user's clicks and keys, which the browser's driver makes when the loop says.
//
// A press and its release are separate tasks. One that the program cannot notice joins the other.

import { aim } from '../input.js';
import { INPUT_EVENTS } from './interests.js';
import { listen, withhold } from './natives.js';
import { inSource } from './run.js';

/** @import { Page } from './types.js' */

/** @typedef {{ noun: string, isJoined?: () => boolean, isPossible?: () => boolean, steps: () => Promise<void> }} Stage */

/** How long a user may seem to take, for a program that times it. */
export const USER_MS = [1, 1, 1000];

const HOVER_EVENTS = ['over', 'enter', 'move', 'out', 'leave'].flatMap((name) => [`pointer${name}`, `mouse${name}`]);

/** @param {Page} page */
export function holdInput(page) {
  const { run, listeners, errors, readiness } = page;
  const { view, document } = run;
  // The browser fires these when the page moves under a mouse that is at rest.
  for (const type of HOVER_EVENTS) listen(view, type, (event) => event.isTrusted && !errors.isInInput && withhold(event));
  if (run.setup.input.length === 0) return;

  let hearsHovering = false;
  listeners.watchers.push((target, type) => (hearsHovering ||= HOVER_EVENTS.includes(type)));

  /** @type {Event | undefined} */
  let keyDown;
  listen(view, 'keydown', (event) => event.isTrusted && (keyDown = event));

  /** @param {unknown} gesture A `Gesture` for the browser's driver to make. */
  const perform = async (gesture) => {
    errors.isInInput = run.notes.mayBeInTask = true;
    if (!run.isOver) await run.ask({ act: gesture });
    errors.isInInput = run.notes.mayBeInTask = false;
    await run.endTask();
  };

  /**
   * Notices the handler attributes, of which nothing else tells.
   * @param {Element | null} element
   * @param {keyof typeof INPUT_EVENTS} interest
   */
  const noticeHandlers = (element, interest) => {
    const path = listeners.pathOf(element ?? document);
    if (!run.attendsTo(interest) && INPUT_EVENTS[interest].some((type) => listeners.hears(path, type))) run.notice(interest);
  };
  const focused = () => /** @type {Element | null} */ (Reflect.get(Document.prototype, 'activeElement', document));

  /**
   * @param {string} selector
   * @returns {Stage[]}
   */
  const click = (selector) => {
    let point = [0, 0];
    const find = () => Document.prototype.querySelector.call(document, selector);
    const press = async () => {
      const element = /** @type {Element} */ (find());
      const { top } = element.getBoundingClientRect();
      const spot = aim(element);
      if (!spot) return run.refuse(`a click on \`${selector}\`, which is empty or covered by other elements`, null);
      page.mayHaveFrameEvents ||= element.getBoundingClientRect().top !== top;
      for (const target of [element, focused()]) noticeHandlers(target, 'mouse down');
      // How a real mouse gets there, and what moves under it afterwards, is anyone's guess.
      if (hearsHovering || HOVER_EVENTS.some((type) => listeners.hears(listeners.pathOf(element), type))) run.sample('measurement');
      point = [spot.x, spot.y + run.frame.offsetTop];
      return perform({ mouseDown: point });
    };
    const isSplit = run.attendsTo('mouse down');
    return [
      { noun: `${isSplit ? 'press' : 'click'} on \`${selector}\``, isPossible: () => Boolean(find()?.checkVisibility()), steps: press },
      { noun: `click on \`${selector}\``, isJoined: () => !isSplit, steps: () => perform({ mouseUp: point }) },
    ];
  };

  /**
   * @param {string} key
   * @returns {Stage[]}
   */
  const press = (key) => {
    const types = [...key].length === 1 || key === 'Enter';
    const down = () => {
      noticeHandlers(focused(), 'key press');
      noticeHandlers(focused(), 'key up');
      // Such a key can scroll the page.
      page.mayHaveFrameEvents ||= key === ' ' || /^(Arrow|Page|Home|End|Tab)/.test(key);
      return perform({ keyDown: key });
    };
    const type = async () => (keyDown?.defaultPrevented ? undefined : perform({ keyText: key }));
    const isUnnoticed = () => keyDown?.defaultPrevented || !(run.attendsTo('key press') || focused()?.matches(':read-write'));
    return [
      { noun: `press of \`${key}\``, steps: down },
      ...(types ? [{ noun: `typing of \`${key}\``, isJoined: isUnnoticed, steps: type }] : []),
      { noun: `release of \`${key}\``, isJoined: () => !run.attendsTo('key up'), steps: () => perform({ keyUp: key }) },
    ];
  };

  const stages = run.setup.input.flatMap((input) => ('click' in input ? click(input.click) : press(input.key)));
  /** @type {number | undefined} */
  let job;
  let hasBegun = false;
  const runStages = async () => {
    job = undefined;
    hasBegun = true;
    run.clock.pass(USER_MS);
    do await stages.shift()?.steps();
    while (stages[0]?.isJoined?.());
  };

  // A user waits for an element until it is there, and at first for the field that takes the focus.
  run.reviews.push(() => {
    const [next] = stages;
    if (!next || readiness.stage !== 'complete') return;
    const isPossible = run.attempt(() => next.isPossible?.() ?? true);
    if ('error' in isPossible) {
      run.refuse(`a ${next.noun}, which is not a selector`, null);
    } else if (isPossible.value && (hasBegun || !page.awaitsAutofocus)) {
      job ??= run.hold('user-input', `the user's ${next.noun}`, inSource('UserInteraction'), runStages);
    } else {
      run.cancel(job);
      job = undefined;
      if (run.jobs.size === 0 && !run.isFrameComing) run.refuse(`a ${next.noun}, which matches no element that is shown`, null);
    }
  });
}
