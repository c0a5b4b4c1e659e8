// Message ports. These stand in for the C++ classes, under Node's own `internal/worker/io`.
'use strict';

const { binding, internal, replace } = require('./internals.cjs');
const { newJob, newQuietJob } = require('./jobs.cjs');
const { effect, refuse } = require('./report.cjs');

/**
 * @typedef {object} Port
 * @property {number} id
 * @property {any} object
 * @property {import('node:async_hooks').AsyncResource} resource
 * @property {Port} [peer]
 * @property {string} [name] The name of its broadcast channel.
 * @property {unknown[]} messages
 * @property {boolean} isReferenced
 * @property {boolean} isClosing
 */

const { AsyncResource } = internal('async_hooks');
const { handle_onclose: ON_CLOSE, oninit: ON_INIT, no_message_symbol: NO_MESSAGE } = binding('symbols');
const DISPATCH = Symbol.for('nodejs.internal.kHybridDispatch');
const RECEIVED_PORTS = Symbol.for('nodejs.internal.kCurrentlyReceivingPorts');

/** @type {WeakMap<object, Port>} */
const byObject = new WeakMap();
/** @type {Map<number, Port>} Those that have not finished closing. */
const byId = new Map();
/** @type {typeof globalThis.structuredClone} */
let clone;

/** @param {new (message: string) => Error} Kind @param {string} code @param {string} message */
const codedError = (Kind, code, message) => Object.assign(new Kind(message), { code });

/** @param {object} object */
function portOf(object) {
  const port = byObject.get(object);
  if (port === undefined) throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  return port;
}

/** @param {Port} port @param {unknown} value */
function portEffect(port, value) {
  if (byId.has(port.id)) effect({ Port: [port.id, value] });
}

const newId = () => newQuietJob('close-callbacks', () => 'the `close` event of the port');

/** @param {number} id @param {number | null} peer */
function open(id, peer) {
  const object = Object.create(MessagePort.prototype);
  /** @type {Port} */
  const port = { id, object, resource: new AsyncResource('MESSAGEPORT'), messages: [], isReferenced: false, isClosing: false };
  byObject.set(object, port);
  byId.set(id, port);
  portEffect(port, { Open: { peer } });
  portEffect(port, 'Watched');
  object[ON_INIT]();
  return port;
}

/** @param {Port} port @param {boolean} isReferenced */
function setReferenced(port, isReferenced) {
  port.isReferenced = isReferenced;
  portEffect(port, { Referenced: isReferenced });
}

/** @param {Port} sender */
function receiversOf(sender) {
  if (sender.isClosing) return [];
  if (sender.peer !== undefined) return [sender.peer];
  return [...byId.values()].filter((port) => port.name === sender.name && port !== sender);
}

/** @param {unknown[]} transfer */
function refuseAllButBuffers(transfer) {
  if (!transfer.every((item) => item instanceof ArrayBuffer)) refuse('transferring anything but an `ArrayBuffer`');
}

/** @param {Port} sender @param {unknown} message @param {any} options */
function post(sender, message, options) {
  const transfer = [...(options?.[Symbol.iterator] ? options : options?.transfer ?? [])];
  refuseAllButBuffers(transfer);
  const copy = clone(message, { transfer });
  for (const receiver of receiversOf(sender).filter((port) => byId.has(port.id))) {
    receiver.messages.push(sender.peer === undefined ? clone(copy) : copy);
    portEffect(receiver, { Receive: newJob('port-delivery', () => 'the message') });
  }
}

function MessagePort() {
  throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
}

Object.assign(MessagePort.prototype, {
  /** @param {unknown[]} args */
  postMessage(...args) {
    if (args.length === 0) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    const port = portOf(this);
    post(port, args[0], args[1]);
    return port.isClosing ? undefined : true;
  },
  start() {
    portEffect(portOf(this), { Started: true });
  },
  close() {
    const port = portOf(this);
    port.isClosing = true;
    portEffect(port, 'Close');
  },
  ref() {
    setReferenced(portOf(this), true);
  },
  unref() {
    setReferenced(portOf(this), false);
  },
  hasRef() {
    const port = portOf(this);
    return byId.has(port.id) ? port.isReferenced : undefined;
  },
});

class MessageChannel {
  constructor() {
    const [firstId, secondId] = [newId(), newId()];
    const [first, second] = [open(firstId, secondId), open(secondId, firstId)];
    first.peer = second;
    second.peer = first;
    this.port1 = first.object;
    this.port2 = second.object;
  }
}

/** @param {string} name */
function broadcastChannel(name) {
  return Object.assign(open(newId(), null), { name }).object;
}

/** @param {object} object */
function receiveMessageOnPort(object) {
  const port = portOf(object);
  if (port.isClosing) return NO_MESSAGE;
  portEffect(port, 'Take');
  return port.messages.length > 0 ? port.messages.shift() : NO_MESSAGE;
}

/** @param {number} id */
function deliver(id) {
  const { object, resource, messages } = /** @type {Port} */ (byId.get(id));
  object[RECEIVED_PORTS] = [];
  resource.runInAsyncScope(object[DISPATCH], object, messages.shift(), 'message', undefined);
}

/** @param {number} id */
function reportClosed(id) {
  const port = /** @type {Port} */ (byId.get(id));
  port.isClosing = true;
  byId.delete(id);
  port.resource.runInAsyncScope(port.object[ON_CLOSE], port.object);
}

function install() {
  const original = structuredClone;
  clone = original;
  globalThis.structuredClone = function structuredClone(/** @type {any[]} */ ...args) {
    const transfer = args[1]?.transfer;
    if (Array.isArray(transfer)) refuseAllButBuffers(transfer);
    return Reflect.apply(original, undefined, args);
  };
  const standIns = {
    MessagePort,
    MessageChannel,
    broadcastChannel,
    receiveMessageOnPort,
    stopMessagePort: (/** @type {object} */ object) => portEffect(portOf(object), { Started: false }),
    checkMessagePort: (/** @type {object} */ object) => byObject.has(object),
  };
  for (const [name, standIn] of Object.entries(standIns)) replace(binding('messaging'), name, standIn);
}

module.exports = { deliver, install, reportClosed };
