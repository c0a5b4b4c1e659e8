// The clock that a program reads. The model's `ProgramClock` has the same rules, but a page cannot
// wait for an answer from there.

/** @import { Variant } from './types.js' */

const PACES = { Usual: 0, Least: 1, Most: 2 };

export class Clock {
  /** The ms since the page was opened. */
  now = 0;

  #variant;
  /** The time at the last reading that was not part of a busy-wait, and at the one before it. @type {(number | undefined)[]} */
  #anchors = [];
  /** How often each place has read the clock since it last moved. @type {Map<string, number>} */
  #readings = new Map();
  /** @type {string | undefined} */
  #lastPlace;

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
  }

  /** The program has done more than wait, so its readings so far were no busy-wait. */
  noteProgress() {
    this.#readings.clear();
    this.#lastPlace = undefined;
  }

  /**
   * The program reads the clock at `place`. That adds to its command's `events`, or amends the last.
   * @param {string} place
   * @param {any[]} events
   */
  read(place, events) {
    const { patience, late_ms: lateMs } = this.#variant;
    // A framework that found itself late at every reading would yield again and again, and do no work.
    if (this.#lastPlace === undefined) this.now += lateMs;
    const count = (this.#readings.get(place) ?? 0) + 1;
    const isAgain = this.#lastPlace === place;
    this.#readings.set(place, count);
    this.#lastPlace = place;
    if (count <= patience) {
      if (isAgain) return;
      this.#anchors = [this.now, this.#anchors[0]];
      events.push('Read');
      return;
    }
    // The wait counts from the reading before its own first one, if there was any.
    if (isAgain && count === patience + 1 && this.#anchors[1] !== undefined && events.at(-1) === 'Read') {
      events.pop();
      this.#anchors = [this.#anchors[1]];
    }
    this.now += 1;
    this.#readings = new Map([[place, count]]);
    if (events.at(-1)?.Busy !== undefined) events.pop();
    events.push({ Busy: this.now - (this.#anchors[0] ?? 0) });
  }

  /** A timer that was set for `due` is about to run. @param {number} due */
  advanceTo(due) {
    this.now = Math.max(this.now, due + this.#variant.late_ms - this.#variant.early_ms);
  }

  /** Of a usual, a least and a most length of time, the one for this run. @param {number[]} lengths */
  byPace(lengths) {
    return lengths[PACES[this.#variant.pace]];
  }

  /** A wait that no deadline fixes has passed. @param {number[]} lengths As for `byPace`. */
  pass(lengths) {
    this.now += this.byPace(lengths) + this.#variant.late_ms;
  }
}
