// Where Node's HTTP parser reaches past JavaScript: it reads a server's sockets itself, and it reads the real clock.
'use strict';

const { currentDate } = require('../clock.cjs');
const { drain } = require('../drain.cjs');
const { handleUncaught } = require('../exit.cjs');
const { internal, onBinding, replace } = require('../internals.cjs');
const { choose, now, sample } = require('../report.cjs');
const { streamOf } = require('./streams.cjs');

/**
 * A server's parser.
 * @typedef {object} Connection
 * @property {number} serial
 * @property {number} startedAt When its latest message began, on the program's clock.
 * @property {boolean} hasHeaders
 * @property {boolean} hasExpired
 */

/** @typedef {{ stream: ReturnType<typeof streamOf>, bytes?: Buffer }} Reading */

const { Buffer, Date } = globalThis;
const { AsyncResource } = internal('async_hooks');
/** With more idle connections than this, their orders are too many to try. */
const MOST_SHUFFLED = 4;
/** A timeout that is nearer than this may have passed on a real clock. */
const NEAR_MS = 1500;
const STOP_PARSING = Symbol('stop parsing');

/** @type {WeakMap<object, Connection>} */
const connections = new WeakMap();
/** @type {WeakMap<object, Reading>} */
const consumed = new WeakMap();
let lastSerial = 0;

/** @param {object} parser */
const connectionOf = (parser) => /** @type {Connection} */ (connections.get(parser));

/** Runs `act` with something done after each call of one of the parser's callbacks. @template T @param {any} parser @param {number} slot @param {() => void} after @param {() => T} act */
function watching(parser, slot, after, act) {
  const callback = parser[slot];
  const watched = (/** @type {unknown[]} */ ...args) => {
    const result = callback.apply(parser, args);
    after();
    return result;
  };
  if (typeof callback === 'function') parser[slot] = watched;
  try {
    return act();
  } finally {
    if (parser[slot] === watched) parser[slot] = callback;
  }
}

/** The handlers of an exception must run before the parser leaves its own scope. Then it is stopped. */
function drainInParser() {
  try {
    drain();
  } catch (error) {
    handleUncaught(error);
    throw STOP_PARSING;
  }
}

/** `Parser::OnStreamRead`. With no JavaScript below it, a drain follows each piece of a body, but not the headers. @param {any} HTTPParser */
function holdConsuming({ prototype, kOnBody, kOnExecute }) {
  replace(prototype, 'consume', /** @this {any} @param {object} handle */ function (handle) {
    const resource = new AsyncResource('HTTPINCOMINGMESSAGE');
    /** @type {Reading} */
    const reading = { stream: streamOf(handle) };
    consumed.set(this, reading);
    reading.stream.consumer = (bytes) => {
      let result;
      try {
        result = watching(this, kOnBody, drainInParser, () => this.execute(bytes));
      } catch (error) {
        if (error === STOP_PARSING) return;
        throw error;
      }
      reading.bytes = bytes;
      if (typeof this[kOnExecute] === 'function') resource.runInAsyncScope(this[kOnExecute], this, result);
      reading.bytes = undefined;
    };
  });
  replace(prototype, 'unconsume', /** @this {object} */ function () {
    const reading = consumed.get(this);
    if (reading !== undefined) reading.stream.consumer = undefined;
  });
  replace(prototype, 'getCurrentBuffer', /** @this {object} */ function () {
    return Buffer.from(consumed.get(this)?.bytes ?? []);
  });
}

/** @param {any} HTTPParser */
function watchMessages({ prototype, kOnHeadersComplete, kOnMessageBegin }) {
  const { execute, initialize } = prototype;
  replace(prototype, 'initialize', /** @this {any} @param {unknown[]} args */ function (...args) {
    const begin = () => connections.set(this, { serial: ++lastSerial, startedAt: now(), hasHeaders: false, hasExpired: false });
    const isServers = args[4] !== undefined && args[4] !== null;
    connections.delete(this);
    if (isServers) {
      begin();
      this[kOnMessageBegin] = begin;
    }
    return initialize.apply(this, args);
  });
  replace(prototype, 'execute', /** @this {any} @param {unknown[]} args */ function (...args) {
    const act = () => execute.apply(this, args);
    if (!connections.has(this)) return act();
    const noteHeaders = () => {
      connectionOf(this).hasHeaders = true;
    };
    return watching(this, kOnHeadersComplete, noteHeaders, act);
  });
}

/** Node lists idle parsers by their addresses in memory. That shows if the program hears their sockets close. @param {any[]} parsers */
function inAnyOrder(parsers) {
  parsers.sort((first, second) => connectionOf(first).serial - connectionOf(second).serial);
  const isHeard = (/** @type {any} */ parser) => parser.socket?.listenerCount('close') > 1;
  const heard = parsers.filter(isHeard);
  if (heard.length > MOST_SHUFFLED) {
    sample('measurement');
    return parsers;
  }
  const takeOneHeard = () => {
    const picked = heard.length > 1 ? choose(heard.length) : 0;
    return heard.splice(picked, 1)[0];
  };
  return parsers.map((parser) => (isHeard(parser) ? takeOneHeard() : parser));
}

/** @param {any} prototype Of `ConnectionsList`. */
function holdConnectionsList(prototype) {
  const { active, idle } = prototype;
  replace(prototype, 'idle', /** @this {object} */ function () {
    return inAnyOrder(idle.call(this));
  });
  replace(prototype, 'all', /** @this {object} */ function () {
    return [...inAnyOrder(idle.call(this)), ...active.call(this)];
  });
  replace(prototype, 'expired', /** @this {object} @param {number} forHeaders @param {number} forRequest */ function (forHeaders, forRequest) {
    if (forRequest > 0 && forHeaders > forRequest) [forHeaders, forRequest] = [forRequest, forHeaders];
    return active.call(this).filter((/** @type {object} */ parser) => {
      const connection = connectionOf(parser);
      const timeout = (!connection.hasHeaders && forHeaders) || forRequest;
      if (connection.hasExpired || timeout === 0) return false;
      const left = connection.startedAt + timeout - now();
      if (Math.abs(left) < NEAR_MS) sample('measurement');
      connection.hasExpired = left <= 0;
      return connection.hasExpired;
    });
  });
}

/** Node keeps the date for the rest of its second, by a timer that does nothing else. */
function holdDateHeader() {
  internal('internal/http').utcDate = () => {
    sample('clock');
    return new Date(currentDate()).toUTCString();
  };
}

function install() {
  holdDateHeader();
  onBinding('http_parser', ({ ConnectionsList, HTTPParser }) => {
    holdConsuming(HTTPParser);
    watchMessages(HTTPParser);
    holdConnectionsList(ConnectionsList.prototype);
  });
}

module.exports = { install };
