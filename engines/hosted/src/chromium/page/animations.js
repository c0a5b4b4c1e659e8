// CSS animations, transitions and `Element.animate`.
//
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
//
// Each animation stands still at its start. A held frame sets it going, a held timer stands for its
// length, and the frame after that ends it. The events are the browser's own, fired in those frames.
// How far an animation has got in between is not modelled, so a run that has one counts as a sample.

import { nextFrame } from '../turns.js';
import { afterSetter, aroundConstructor, aroundMethod, intercept } from './natives.js';

/** @import { RenderingStep } from './frames.js' */
/** @import { Page } from './types.js' */

/** @typedef {{ stage: 'new' | 'running' | 'due', job?: number }} Progress */

const CSS_EVENTS = [
  'animationstart', 'animationiteration', 'animationend', 'animationcancel', 'transitionrun', 'transitionstart', 'transitionend',
  'transitioncancel', 'webkitAnimationEnd', 'webkitTransitionEnd',
];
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

  /** @type {(target: EventTarget, type: string) => boolean} */
  const isHeard = (target, type) => listeners.hears(listeners.pathOf(target), type);

  /** @param {Animation} animation */
  const adopt = (animation) => {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    const { iterations = 1, delay = 0 } = effect.getComputedTiming();
    const hasListener = (/** @type {string} */ type) => isHeard(effect.target ?? document, type);
    if (iterations > 1 && hasListener('animationiteration')) run.refuse('an animation that repeats, with a listener for `animationiteration`');
    if (delay > 0 && (hasListener('animationstart') || hasListener('transitionstart'))) {
      run.refuse('an animation or transition with a delay, and a listener for its start');
    }
    run.rule('animation-events');
    run.sample('measurement');
    // Unlike pausing, this leaves its `playState` as it was.
    Reflect.set(Animation.prototype, 'playbackRate', 0, animation);
    Reflect.set(Animation.prototype, 'currentTime', 0, animation);
    for (const type of OWN_EVENTS) intercept(animation, type, (event) => events.push({ target: animation, event }));
    if (effect.target) animated.add(effect.target);
    known.add(animation);
    animations.set(animation, { stage: 'new' });
    hasChanged = true;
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
    // An animation that takes no time shows only by its events, which must not come after the end.
    const mayBeLast = mayHearCssEvents && run.jobs.size === 0 && Array.from(document.styleSheets).some(hasKeyframes);
    if (hasChanged || mayBeLast) await awaitRealEvents();
  });

  const awaitRealEvents = async () => {
    hasChanged = false;
    await nextFrame();
    await run.endTask();
  };

  /**
   * @param {Animation} animation
   * @param {Progress} progress
   */
  const start = (animation, progress) => {
    const delay = Math.ceil(Number(animation.effect?.getComputedTiming().endTime ?? 0));
    progress.stage = delay === 0 ? 'due' : 'running';
    if (delay === 0 || delay === Infinity || animation.playState === 'paused') return;
    const due = run.clock.now + delay;
    const place = (/** @type {number} */ job) => ({ SetTimer: { job, kind: 'Signal', delay } });
    progress.job = run.hold('animation-events', `the end of the ${delay} ms animation`, place, () => {
      run.clock.advanceTo(due);
      progress.stage = 'due';
    }, null);
  };

  return {
    hasWork: () =>
      events.some(({ target, event }) => isHeard(target, event.type)) ||
      [...animations.values()].some(({ stage }) => stage !== 'running'),
    async run() {
      for (const [animation, progress] of animations) {
        if (progress.stage === 'new') start(animation, progress);
        if (progress.stage !== 'due') continue;
        animations.delete(animation);
        Reflect.set(Animation.prototype, 'playbackRate', 1, animation);
        Animation.prototype.finish.call(animation);
        hasChanged = true;
      }
      if (hasChanged) await awaitRealEvents();
      for (const { target, event } of events.splice(0)) await listeners.fire(target, event);
    },
  };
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
