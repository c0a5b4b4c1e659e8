// CSS animations, transitions and `Element.animate`.
//
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
//
// Each animation stands still but for a few stops: its start, its end, and the end of its delay and of
// each iteration if the program listens to those. A held timer stands for the time to the next stop,
// and the frame after that moves it there. The events are the browser's own, fired in those frames.
// How far an animation has got in between is not modelled, so a run that has one counts as a sample.
//
// A timer for each iteration of an endless animation would make endless schedules. So those follow the
// run's clock instead and, once all else is done, go on only while their listeners do something.

import { nextFrame } from '../turns.js';
import { afterSetter, aroundConstructor, aroundMethod, intercept } from './natives.js';

/** @import { RenderingStep } from './frames.js' */
/** @import { Page } from './types.js' */

/**
 * @typedef {object} Progress
 * @property {'new' | 'running' | 'due'} stage
 * @property {number} stop The time, on the animation's own clock, that it is at or on its way to.
 * @property {number} [job] The timer for that stop.
 * @property {number} [dueAt] When it gets there by the run's clock, if it has no timer.
 */

const CSS_EVENTS = [
  'animationstart', 'animationiteration', 'animationend', 'animationcancel', 'transitionrun', 'transitionstart', 'transitionend',
  'transitioncancel', 'webkitAnimationEnd', 'webkitTransitionEnd',
];
/** Puts a stop safely past a boundary, whatever the rounding. */
const PAST_MS = 0.01;
const OWN_EVENTS = ['finish', 'cancel', 'remove'];
const CONTROLS = ['finish', 'pause', 'play', 'reverse', 'updatePlaybackRate'];
const CONTROLLED = ['currentTime', 'playbackRate', 'startTime', 'timeline'];

/**
 * @param {Page} page
 * @returns {RenderingStep}
 */
export function holdAnimations({ run, listeners }) {
  const { view, document } = run;
  /** Those that have not ended. @type {Map<Animation, Progress>} */
  const animations = new Map();
  /** @type {WeakSet<Animation>} */
  const known = new WeakSet();
  /** The elements that have had an animation. @type {WeakSet<EventTarget>} */
  const animated = new WeakSet();
  /** @type {{ target: EventTarget, event: Event }[]} */
  const events = [];
  /** Whether the browser may have events for its next real frame. */
  let hasChanged = false;
  let mayHearCssEvents = false;
  let isWatchingRealFrames = false;
  /** Whether the listeners of the latest `animationiteration` printed and scheduled nothing. */
  let wasIterationIdle = false;

  /** @type {(target: EventTarget, type: string) => boolean} */
  const isHeard = (target, type) => listeners.hears(listeners.pathOf(target), type);

  /** @param {Animation} animation */
  const adopt = (animation) => {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    run.rule('animation-events');
    run.sample('measurement');
    // Unlike pausing, this leaves its `playState` as it was.
    Reflect.set(Animation.prototype, 'playbackRate', 0, animation);
    Reflect.set(Animation.prototype, 'currentTime', 0, animation);
    for (const type of OWN_EVENTS) intercept(animation, type, (event) => events.push({ target: animation, event }));
    if (effect.target) animated.add(effect.target);
    known.add(animation);
    animations.set(animation, { stage: 'new', stop: 0 });
    hasChanged = true;
    wasIterationIdle = false;
    return animation;
  };
  const adoptFromStyles = () => {
    for (const animation of Document.prototype.getAnimations.call(document)) if (!known.has(animation)) adopt(animation);
  };

  // On a busy machine, real frames could start and end a short animation before the next review.
  const adoptInEachRealFrame = () => {
    if (run.isOver) return;
    adoptFromStyles();
    requestAnimationFrame(adoptInEachRealFrame);
  };

  /** @param {Event} event */
  const takeCssEvent = (event) => {
    const [target] = event.composedPath();
    if (animated.has(target)) events.push({ target, event });
    else if (isHeard(target, event.type)) {
      run.refuse(`the \`${event.type}\` event of an animation that takes no time, or is in a shadow tree`, null);
    }
  };
  for (const type of CSS_EVENTS) intercept(view, type, takeCssEvent);
  listeners.watchers.push((target, type) => {
    if (!CSS_EVENTS.includes(type)) return;
    mayHearCssEvents = true;
    if (target instanceof view.Node && target.getRootNode() instanceof view.ShadowRoot) {
      run.refuseCall(`listening to \`${type}\` in a shadow tree`);
    }
  });

  aroundMethod(view.Element.prototype, 'animate', (native, self, args) => adopt(native.apply(self, args)));
  for (const { prototype } of [view.Element, view.Document]) {
    aroundMethod(prototype, 'getAnimations', (native, self, args) => {
      adoptFromStyles();
      return native.apply(self, args);
    });
  }
  aroundConstructor(view, 'Animation', () => run.refuseCall('`new Animation`'));
  const { prototype } = view.Animation;
  for (const name of CONTROLS) aroundMethod(prototype, name, () => run.refuseCall(`\`Animation.${name}\``));
  for (const name of CONTROLLED) afterSetter(prototype, name, () => run.refuseCall(`setting \`Animation.${name}\``));
  Object.defineProperty(prototype, 'ready', { get: () => run.refuseCall('`Animation.ready`') });

  run.reviews.push(async () => {
    adoptFromStyles();
    // Real frames cost time, and React listens to these events on every page.
    if (mayHearCssEvents && !isWatchingRealFrames && hasStyles(document)) {
      isWatchingRealFrames = true;
      requestAnimationFrame(adoptInEachRealFrame);
    }
    for (const [animation, { job }] of animations) {
      if (animation.playState !== 'idle') continue;
      run.cancel(job);
      animations.delete(animation);
      hasChanged = true;
    }
    advanceEndless();
    // An animation that takes no time shows only by its events, which must not come after the end.
    const mayBeLast = mayHearCssEvents && run.jobs.size === 0 && Array.from(document.styleSheets).some(hasKeyframes);
    if (hasChanged || mayBeLast) await awaitRealEvents();
  });

  const awaitRealEvents = async () => {
    hasChanged = false;
    await nextFrame();
    await run.endTask();
  };

  const advanceEndless = () => {
    const running = [...animations.values()].filter(({ stage }) => stage === 'running');
    const isAllElseDone = run.jobs.size === 0 && running.length === animations.size;
    for (const progress of running) {
      if (progress.dueAt === undefined) continue;
      const isWaitedFor = isAllElseDone && !wasIterationIdle;
      if (isWaitedFor) run.clock.advanceTo(progress.dueAt);
      if (isWaitedFor || progress.dueAt <= run.clock.now) progress.stage = 'due';
    }
  };

  /**
   * The next time after `time` at which an animation has an event that the program would hear.
   * @param {Animation} animation
   * @param {number} time
   */
  const nextStop = (animation, time) => {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    const { delay = 0, duration } = effect.getComputedTiming();
    const length = Number(duration);
    const hasListener = (/** @type {string} */ type) => !isScripted(animation) && isHeard(effect.target ?? document, type);
    if (time < delay && (hasListener('animationstart') || hasListener('transitionstart'))) return delay + PAST_MS;
    if (length === 0 || !hasListener('animationiteration')) return endOf(animation);
    const iterationsDone = Math.max(Math.floor((time - delay) / length), 0);
    return Math.min(delay + (iterationsDone + 1) * length + PAST_MS, endOf(animation));
  };
  /** Only one that comes from styles fires events at its element. @param {Animation} animation */
  const isScripted = (animation) => !(animation instanceof view.CSSAnimation || animation instanceof view.CSSTransition);

  /**
   * @param {Animation} animation
   * @param {Progress} progress
   */
  const goOn = (animation, progress) => {
    const stop = nextStop(animation, progress.stop);
    const delay = Math.round(stop - progress.stop);
    const due = run.clock.now + delay;
    Object.assign(progress, { stage: stop === 0 ? 'due' : 'running', stop, dueAt: undefined });
    if (stop === 0 || stop === Infinity || animation.playState === 'paused') return;
    if (endOf(animation) === Infinity) {
      progress.dueAt = due;
      return;
    }
    const noun = stop === endOf(animation) ? `the end of the ${Math.round(stop)} ms animation` : `${delay} ms more of an animation`;
    const place = (/** @type {number} */ job) => ({ SetTimer: { job, kind: 'Signal', delay } });
    const steps = () => {
      run.clock.advanceTo(due);
      progress.stage = 'due';
    };
    progress.job = run.hold('animation-events', noun, place, steps, null);
  };

  /**
   * @param {Animation} animation
   * @param {Progress} progress
   */
  const reachStop = (animation, progress) => {
    hasChanged = true;
    if (progress.stop < endOf(animation)) {
      Reflect.set(Animation.prototype, 'currentTime', progress.stop, animation);
      goOn(animation, progress);
      return;
    }
    animations.delete(animation);
    Reflect.set(Animation.prototype, 'playbackRate', 1, animation);
    Animation.prototype.finish.call(animation);
  };

  return {
    hasWork: () =>
      events.some(({ target, event }) => isHeard(target, event.type)) ||
      [...animations.values()].some(({ stage }) => stage !== 'running'),
    async run() {
      for (const [animation, progress] of animations) {
        if (progress.stage === 'new') goOn(animation, progress);
        if (progress.stage === 'due') reachStop(animation, progress);
      }
      if (hasChanged) await awaitRealEvents();
      const actionsBefore = run.actions;
      const hasIteration = events.some(({ event }) => event.type === 'animationiteration');
      for (const { target, event } of events.splice(0)) await listeners.fire(target, event);
      if (hasIteration) wasIterationIdle = run.actions === actionsBefore;
    },
  };
}

/** @param {Animation} animation */
function endOf(animation) {
  return Number(animation.effect?.getComputedTiming().endTime ?? 0);
}

/**
 * @param {any} holder A style sheet, or a rule that may have rules inside it.
 * @returns {boolean}
 */
function hasKeyframes(holder) {
  const rules = Array.from((holder.styleSheet ?? holder).cssRules ?? []);
  return rules.some((rule) => rule.type === CSSRule.KEYFRAMES_RULE || hasKeyframes(rule));
}

/** @param {Document} page */
function hasStyles(page) {
  return page.adoptedStyleSheets.length > 0 || Document.prototype.querySelector.call(page, 'style, link, [style]') !== null;
}
