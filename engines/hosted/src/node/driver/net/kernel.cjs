// One end of a connection, as Linux keeps it: the bytes that wait to be read, and how it has ended.
'use strict';

const { choose, sample } = require('../report.cjs');

const { Buffer } = globalThis;
const { platform } = process;

/** Up to these amounts of unread data, a write is whole and at once. Beyond them, that depends on the kernel's settings. */
const SURE_BYTES = 60_000;
const SURE_SEGMENTS = 200;
/** What Linux takes by default before a write has to wait. */
const CAPACITY = { tcp: 2_500_000, pipe: 212_992 };
/** A receiver that has never replied acknowledges at least this many segments at once. */
const QUICK_ACKS = 8;

class Endpoint {
  /** @type {Buffer[]} */
  #arrived = [];
  /** @type {Buffer[]} What the peer has written after that, and its kernel may be holding back. */
  #delayed = [];
  #unreadBytes = 0;
  #segmentsSent = 0;
  #awaitsAck = false;
  #noDelay = false;
  #hasShutDown = false;
  #hasPeerEnded = false;
  #isReset = false;
  #isClosed = false;
  /** @type {string | undefined} `SO_ERROR` */
  #error;
  /** @type {Endpoint} */
  #peer = this;
  /** Called when what poll would say of it may have changed. */
  onChange = () => {};

  /** @param {'tcp' | 'pipe'} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** @param {'tcp' | 'pipe'} kind */
  static pair(kind) {
    // Other kernels may deliver after the sending call has returned.
    if (kind === 'tcp' && platform !== 'linux') sample('measurement');
    const [first, second] = [new Endpoint(kind), new Endpoint(kind)];
    first.#peer = second;
    second.#peer = first;
    return [first, second];
  }

  /** @returns {'Nothing' | 'Delayed' | 'Arrived'} */
  get input() {
    if (this.#arrived.length > 0 || this.#hasPeerEnded || this.#isReset) return 'Arrived';
    return this.#delayed.length > 0 ? 'Delayed' : 'Nothing';
  }

  /** Linux wakes a writer only once a good part of the buffer is free. */
  get hasRoom() {
    return this.#isReset || this.#peer.#unreadBytes <= CAPACITY[this.kind] / 2;
  }

  get isHungUp() {
    return this.#isReset || (this.#hasShutDown && this.#hasPeerEnded);
  }

  takeError() {
    const error = this.#error;
    this.#error = undefined;
    return error;
  }

  /** @param {number} count How many of the delayed segments arrive. */
  #arrive(count = this.#delayed.length) {
    for (const segment of this.#delayed.splice(0, count)) this.#arrived.push(segment);
    this.onChange();
  }

  /** Lets the loop say how many of the delayed segments have arrived by now. @param {number} least */
  #settle(least) {
    const options = this.#delayed.length - least + 1;
    if (options > 1) this.#arrive(this.#delayed.length - choose(options));
    else this.#arrive(least);
  }

  /** @param {boolean} noDelay */
  setNoDelay(noDelay) {
    this.#noDelay = noDelay;
    if (noDelay) this.#peer.#arrive();
  }

  /** Nagle's algorithm holds a segment until the one before is acknowledged, which the peer may put off. */
  #mayHoldBack() {
    const mayDelayAck = this.#peer.#segmentsSent > 0 || this.#segmentsSent > QUICK_ACKS;
    return this.kind === 'tcp' && !this.#noDelay && this.#awaitsAck && mayDelayAck;
  }

  /** @param {Buffer} bytes @returns {number | string} How many were taken, or an error's code. */
  write(bytes) {
    const peer = this.#peer;
    if (this.#isReset) return (this.kind === 'tcp' && this.takeError()) || 'EPIPE';
    if (bytes.length === 0) return 0;
    const segments = peer.#arrived.length + peer.#delayed.length;
    if (peer.#unreadBytes + bytes.length > SURE_BYTES || (this.kind === 'pipe' && segments > SURE_SEGMENTS)) sample('measurement');
    if (peer.#isClosed) {
      this.#receiveReset();
      return Math.min(bytes.length, CAPACITY[this.kind]);
    }
    const taken = Buffer.from(bytes.subarray(0, CAPACITY[this.kind] - peer.#unreadBytes));
    if (taken.length === 0) return 0;
    peer.#delayed.push(taken);
    peer.#unreadBytes += taken.length;
    if (this.#mayHoldBack() && peer.#unreadBytes <= SURE_BYTES) peer.onChange();
    else peer.#arrive();
    this.#segmentsSent++;
    this.#awaitsAck = true;
    // A segment acknowledges what its sender has received, which frees what waited for that.
    if (peer.#delayed.length === 0) {
      peer.#awaitsAck = this.#delayed.length > 0;
      this.#arrive();
    }
    return taken.length;
  }

  /** @param {number} most @returns {Buffer | string} Bytes, `EOF` or an error's code. There must be input. */
  read(most) {
    if (this.#delayed.length > 0) this.#settle(this.#arrived.length === 0 ? 1 : 0);
    if (this.#arrived.length === 0) return this.kind === 'tcp' && this.#hasPeerEnded ? 'EOF' : this.takeError() ?? 'EOF';
    const parts = [];
    let length = 0;
    while (length < most && this.#arrived.length > 0) {
      const part = this.#arrived[0].subarray(0, most - length);
      if (part.length === this.#arrived[0].length) this.#arrived.shift();
      else this.#arrived[0] = this.#arrived[0].subarray(part.length);
      parts.push(part);
      length += part.length;
    }
    this.#unreadBytes -= length;
    this.onChange();
    this.#peer.onChange();
    return Buffer.concat(parts);
  }

  /** @returns {string | undefined} An error's code. */
  shutDown() {
    if (this.#isReset) return this.kind === 'tcp' ? 'ENOTCONN' : undefined;
    const needsReply = !this.#hasShutDown && !this.#peer.#isClosed;
    this.#hasShutDown = true;
    this.onChange();
    if (needsReply) {
      this.#peer.#hasPeerEnded = true;
      this.#peer.#arrive();
      this.#arrive();
    }
    return undefined;
  }

  #receiveReset() {
    if (this.isHungUp) return;
    // What the peer's kernel still held is lost.
    this.#settle(0);
    this.#delayed = [];
    this.#isReset = true;
    this.#error = this.#hasPeerEnded ? 'EPIPE' : 'ECONNRESET';
    this.onChange();
  }

  /** @param {{ abort: boolean }} how Whether to reset the connection, even with nothing unread. */
  close({ abort }) {
    const peer = this.#peer;
    this.onChange = () => {};
    if (this.kind === 'pipe') {
      peer.#isReset = true;
      if (abort || this.#unreadBytes > 0) peer.#error = 'ECONNRESET';
      peer.onChange();
    } else if (!this.isHungUp && !peer.#isClosed) {
      const isLateInput = !abort && this.#arrived.length === 0 && this.#delayed.length > 0 && choose(2) === 1;
      const resets = abort || this.#unreadBytes > 0;
      if (!resets || isLateInput) this.shutDown();
      if (resets) peer.#receiveReset();
    }
    this.#isClosed = true;
  }
}

module.exports = Endpoint;
