// One run of a page: its held jobs, and what it tells the model. protocol.rs has the other side.

import { Clock } from './clock.js';
import { drainTasks } from './natives.js';
import { Notes } from './notes.js';
import { locate, programStack } from './stack.js';

/** @import { Link } from '../link.js' */
/** @import { Callback, Location, Outcome, Setup, Steps, View } from './types.js' */

const FRAMES_OF_A_PLACE = 8;

export class Run {
  /** What each job that waits in the loop will do. @type {Map<number, Steps>} */
  jobs = new Map();
  /** These look at the page after each command, in order. @type {(() => unknown)[]} */
  reviews = [];
  /** Whether the run has ended, so that nothing that the page does counts. */
  isOver = false;
  /** How many of the program's callbacks the driver is inside. */
  depth = 0;
  /** How many real tasks the driver has started. */
  turns = 0;
  /** How many lines the program has printed, and effects it has had. */
  actions = 0;
  /** Whether the loop has a reason to run a frame. */
  isFrameComing = false;

  /** Ends the wait for the model's answer. @type {(answer: string | null) => void} */
  takeAnswer = () => {};

  #link;
  #end = Promise.withResolvers();
  /** Resolves when the run is over. */
  ended = this.#end.promise;
  #NativePromise;
  #isInCommand = false;
  #lastJob = 0;
  /** @type {unknown[]} */
  #events = [];
  /** @type {Set<string>} */
  #rules = new Set();
  /** @type {Map<string, Location | null>} */
  #samples = new Map();
  /** @type {Set<string>} */
  #noticed = new Set();

  /**
   * @param {Setup} setup
   * @param {HTMLIFrameElement} frame
   * @param {Link} link
   */
  constructor(setup, frame, link) {
    this.setup = setup;
    this.frame = frame;
    this.view = /** @type {View} */ (frame.contentWindow);
    this.document = this.view.document;
    this.clock = new Clock(setup.variant);
    this.notes = new Notes(setup, this.view, (note) => this.send({ note: [note, this.#events.length] }));
    this.#link = link;
    this.#NativePromise = this.view.Promise;
  }

  /**
   * Carries out one command, and reports what it did.
   * @param {() => unknown} steps
   */
  async command(steps) {
    this.#isInCommand = true;
    this.clock.noteProgress();
    await steps();
    await this.endTask();
    for (const review of this.reviews) {
      if (!this.isOver) await review();
    }
    this.#isInCommand = false;
    const sampled = [...this.#samples].map(([kind, at]) => ({ kind, at }));
    this.#link.send({ done: { events: this.#events, rules: [...this.#rules], sampled, noticed: [...this.#noticed] } });
    this.#events = [];
    this.#rules.clear();
    this.#samples.clear();
  }

  /** Lets the browser end the real task, with its microtask checkpoint, and starts another. */
  async endTask() {
    await drainTasks();
    this.turns += 1;
  }

  /** @param {string | object} report */
  send(report) {
    if (this.isOver) return;
    if (!this.#isInCommand) this.#refuseUnheldCallback();
    else this.#link.send(report);
  }

  /**
   * Sends a report that the model answers.
   * @param {object} report
   * @returns {Promise<string | null>}
   */
  ask(report) {
    this.#link.send(report);
    return new Promise((resolve) => (this.takeAnswer = resolve));
  }

  /**
   * A script's text, as the model changes it.
   * @param {string} text
   * @param {unknown} edit An `Edit` of edits.rs.
   */
  async edited(text, edit) {
    const rest = this.#link.sendPieces(text);
    return (await this.ask({ edit: [rest, edit] })) ?? text;
  }

  /** Ends the run. @param {unknown} why A `Stop` of the model's. */
  stop(why) {
    if (!this.isOver) this.#link.send({ stop: why });
    this.abandon();
  }

  abandon() {
    this.isOver = true;
    this.#end.resolve(undefined);
  }

  /**
   * Ends the run at something that is not held.
   * @param {string} what
   * @param {Location | null} at
   */
  refuse(what, at = this.here()) {
    this.stop({ Unsupported: at ? `${what} (${at.file}:${at.line})` : what });
  }

  /**
   * The same from inside a call of the program's, which must not go on to do that thing.
   * @param {string} what
   * @returns {never}
   */
  refuseCall(what) {
    this.refuse(what);
    throw new this.view.Error(`loopcheck does not model ${what}`);
  }

  #refuseUnheldCallback() {
    this.refuse('a callback that the browser ran by itself, from a source that is not held');
  }

  here() {
    return locate(this.setup.entry);
  }

  /** Tells the loop something. @param {unknown} effect An `Effect` of the model's. */
  effect(effect) {
    if (!this.#isInCommand) this.#refuseUnheldCallback();
    this.clock.noteProgress();
    this.actions += 1;
    this.#events.push({ Effect: effect });
  }

  /** Records that a rule was reached. @param {string} id */
  rule(id) {
    this.#rules.add(id);
  }

  /** Records that the program got a value that another run could get differently. @param {string} kind */
  sample(kind) {
    if (!this.#samples.has(kind)) this.#samples.set(kind, this.here());
  }

  /** Reads the clock for the program, and gives the ms since the page was opened. */
  readClock() {
    const frames = programStack().frames.slice(0, FRAMES_OF_A_PLACE);
    this.sample('clock');
    this.clock.read(frames.map((frame) => frame.getPosition()).join(), this.#events);
    return this.clock.now;
  }

  /** Whether this task of the browser's own is one that the loop places. @param {string} interest */
  attendsTo(interest) {
    return this.setup.interests.includes(interest);
  }

  /** The program could tell when that task runs. @param {string} interest */
  notice(interest) {
    if (!this.attendsTo(interest)) this.#noticed.add(interest);
  }

  /** @param {string} text */
  print(text) {
    this.clock.noteProgress();
    this.notes.addHere((position) => ({ printing: position }));
    if (!this.#isInCommand) this.#refuseUnheldCallback();
    this.actions += 1;
    if (!this.isOver) this.#link.print(text);
  }

  /**
   * Names a callback. The next effect should be the one that queues it.
   * @param {string} rule The rule that places it.
   * @param {string} noun Such as "the 5 ms timer".
   * @param {Location | null} [at] Where it comes from, if that is not the running code.
   */
  newJob(rule, noun, at) {
    const job = (this.#lastJob += 1);
    this.rule(rule);
    this.notes.addHere((position) => ({ job: { job, rule, noun, position: { ...position, at: at ?? position.at } } }));
    return job;
  }

  /**
   * Holds `steps` until the loop runs them.
   * @param {string} rule
   * @param {string} noun
   * @param {(job: number) => unknown} place Gives the effect that tells the loop where they wait.
   * @param {Steps} steps
   * @param {Location | null} [at]
   */
  hold(rule, noun, place, steps, at) {
    const job = this.newJob(rule, noun, at);
    this.effect(place(job));
    this.jobs.set(job, steps);
    return job;
  }

  /** Withdraws a job, unless it has started. @param {number | undefined} job */
  cancel(job) {
    if (job !== undefined && this.jobs.delete(job)) this.effect({ Cancel: job });
  }

  /**
   * @param {number} job
   * @param {boolean} isTimedOut
   */
  runJob(job, isTimedOut) {
    const steps = this.jobs.get(job);
    this.jobs.delete(job);
    this.nameJobsAfter(job);
    return steps?.(isTimedOut);
  }

  /** The jobs that a job makes are named after it, so that their names are the same in every schedule. @param {number} job */
  nameJobsAfter(job) {
    const mixed = BigInt.asUintN(64, BigInt(job) * 0x9e3779b97f4a7c15n);
    // A number holds 53 bits, and there must be room to count up.
    this.#lastJob = Number(BigInt.asUintN(64, (mixed ^ (mixed >> 29n)) * 0xbf58476d1ce4e5b9n) >> 12n);
  }

  /**
   * Runs some of the program's code.
   * @param {() => unknown} code
   * @returns {Outcome}
   */
  attempt(code) {
    this.depth += 1;
    try {
      return { value: this.isOver ? undefined : this.notes.within(code) };
    } catch (error) {
      return { error };
    } finally {
      this.depth -= 1;
    }
  }

  /** A promise for the program, and the function that settles it. */
  newPromise() {
    const { promise, resolve, reject } = Promise.withResolvers.call(this.#NativePromise);
    /** @param {Outcome} outcome */
    const settle = (outcome) => ('error' in outcome ? reject(outcome.error) : resolve(outcome.value));
    return { promise, settle };
  }

  /**
   * @param {unknown} value
   * @param {string} method
   * @returns {Callback}
   */
  requireCallback(value, method) {
    if (typeof value === 'function') return /** @type {Callback} */ (value);
    throw new this.view.TypeError(`Failed to execute '${method}': parameter 1 is not of type 'Function'.`);
  }
}

/** The place of a job in one of the plain task sources. @param {unknown} source A `Source` of the model's. */
export const inSource = (source) => (/** @type {number} */ job) => ({ Queue: [source, job] });

/** The place of a job that waits for the network. @param {number} job */
export const onArrival = (job) => ({ Queue: [{ Network: job }, job] });
