// `postMessage`, ports and broadcasts. The browser clones each message, which then waits here.

import { afterConstructor, afterSetter, aroundMethod } from './natives.js';
import { inSource } from './run.js';

/** @import { Page } from './types.js' */

/** @typedef {{ data: unknown, ports: MessagePort[] }} Message */

/**
 * One end of a channel. It outlives its port, which a transfer replaces.
 * @typedef {object} End
 * @property {number} id
 * @property {MessagePort} port
 * @property {End} [twin]
 * @property {boolean} [isStarted]
 * @property {boolean} [isClosed]
 * @property {{ message: Message, job?: number }[]} inbox Oldest first, each with its task if the port is started.
 */

/** @param {Page} page */
export function holdMessages({ run, listeners }) {
  const { view } = run;
  const { MessageEvent, MessagePort, structuredClone } = view;
  /** @type {Map<MessagePort, End>} */
  const ends = new Map();
  let endCount = 0;

  /**
   * @param {unknown} data
   * @param {any} transferOrOptions
   * @returns {Message}
   */
  const clone = (data, transferOrOptions) => {
    const transfer = [...(transferOrOptions?.[Symbol.iterator] ? transferOrOptions : (transferOrOptions?.transfer ?? []))];
    const ports = transfer.filter((item) => item instanceof MessagePort);
    const message = /** @type {Message} */ (structuredClone.call(view, { data, ports }, { transfer }));
    ports.forEach((port, at) => move(port, message.ports[at]));
    return message;
  };

  /**
   * @param {MessagePort} old
   * @param {MessagePort} port
   */
  const move = (old, port) => {
    const end = ends.get(old);
    if (!end) return;
    ends.delete(old);
    ends.set(port, Object.assign(end, { port, isStarted: false }));
    for (const { job } of end.inbox) run.cancel(job);
  };

  aroundMethod(view, 'structuredClone', (native, self, args) =>
    args[1]?.transfer ? clone(args[0], args[1]).data : native.apply(self, args),
  );

  aroundMethod(view, 'postMessage', (native, self, args) => {
    if (args.length === 0) return native.call(view);
    const hasOptions = args.length < 3 && (typeof args[1] === 'object' || args[1] === undefined);
    const target = String(hasOptions ? (args[1]?.targetOrigin ?? '/') : args[1]);
    const isForUs = target === '*' || target === '/' || URL.parse(target)?.origin === origin;
    // The browser drops the message, or throws.
    if (!isForUs) return native.apply(view, args);
    const message = clone(args[0], hasOptions ? { transfer: args[1]?.transfer } : args[2]);
    run.hold('message-order', "the window's message", inSource('PostedMessage'), () =>
      listeners.fire(view, new MessageEvent('message', { ...message, origin, source: view })),
    );
    return undefined;
  });

  /** @param {End} end */
  const queueDelivery = (end) =>
    run.hold('message-order', "the port's message", inSource({ Port: end.id }), () =>
      listeners.fire(end.port, new MessageEvent('message', end.inbox.shift()?.message)),
    );

  /** @param {MessagePort} port */
  const start = (port) => {
    const end = ends.get(port);
    if (!end || end.isStarted) return;
    end.isStarted = true;
    for (const waiting of end.inbox) waiting.job = queueDelivery(end);
  };

  afterConstructor(view, 'MessageChannel', ({ port1, port2 }) => {
    /** @type {End[]} */
    const [first, second] = [port1, port2].map((port) => ({ id: endCount++, port, inbox: [] }));
    ends.set(port1, Object.assign(first, { twin: second }));
    ends.set(port2, Object.assign(second, { twin: first }));
  });
  afterSetter(MessagePort.prototype, 'onmessage', start);
  aroundMethod(MessagePort.prototype, 'start', (native, port) => start(port));
  aroundMethod(MessagePort.prototype, 'close', (native, port) => {
    native.call(port);
    const end = ends.get(port);
    if (end) end.isClosed = true;
  });
  aroundMethod(MessagePort.prototype, 'postMessage', (native, port, args) => {
    const end = ends.get(port);
    const sendsItself = [args[1]?.transfer ?? args[1]].flat().includes(port);
    if (!end || args.length === 0 || sendsItself) return native.apply(port, args);
    const message = clone(args[0], args[1]);
    const { twin } = end;
    if (end.isClosed || !twin || twin.isClosed) return undefined;
    twin.inbox.push({ message, job: twin.isStarted ? queueDelivery(twin) : undefined });
    return undefined;
  });

  /** Those that are open, oldest first. @type {Set<BroadcastChannel>} */
  const channels = new Set();
  afterConstructor(view, 'BroadcastChannel', (channel) => channels.add(channel));
  aroundMethod(view.BroadcastChannel.prototype, 'close', (native, channel) => {
    native.call(channel);
    channels.delete(channel);
  });
  aroundMethod(view.BroadcastChannel.prototype, 'postMessage', (native, sender, args) => {
    if (!channels.has(sender) || args.length === 0) return native.apply(sender, args);
    const { data } = clone(args[0], []);
    for (const channel of channels) {
      if (channel === sender || channel.name !== sender.name) continue;
      const deliver = () => listeners.fire(channel, new MessageEvent('message', { ...clone(data, []), origin }));
      run.hold('message-order', 'the broadcast', inSource('Broadcast'), () => channels.has(channel) && deliver());
    }
    return undefined;
  });
}
