/** @import { Run } from '../run.js' */
/** @import { Tools } from '../types.js' */

/**
 * Counts the messages that are on their way to a window, a port or a broadcast channel.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchMessages(run, { around, listen, onConstruct }) {
  const { apply } = Reflect;
  const { URL } = window;

  /**
   * @typedef {object} Inbox
   * @property {boolean} isOpen Whether messages are delivered: started, and not closed.
   * @property {boolean} isClosed
   * @property {Inbox[][]} queue For each message on its way, the ports that it carries.
   * @property {Inbox} [twin]
   */

  /** @type {WeakMap<object, Inbox>} */
  const inboxes = new WeakMap();
  /** @type {Set<Inbox>} */
  const expecting = new Set();
  /** @type {Set<BroadcastChannel>} */
  const channels = new Set();
  run.pending.add({
    live() {
      for (const inbox of expecting) if (inbox.isOpen) return true;
      return false;
    },
  });

  /**
   * @param {EventTarget} target
   * @param {Inbox} inbox
   */
  const attach = (target, inbox) => {
    inboxes.set(target, inbox);
    listen(target, 'message', (event) => {
      if (!event.isTrusted) return;
      // A transferred port arrives as a new object.
      inbox.queue.shift()?.forEach((carried, index) => attach(event.ports[index], carried));
      if (inbox.queue.length === 0) expecting.delete(inbox);
      run.enterTask();
    });
    return inbox;
  };
  /** @type {(target: EventTarget, isOpen: boolean) => Inbox} */
  const adopt = (target, isOpen) => attach(target, { isOpen, isClosed: false, queue: [] });

  /**
   * The ports in a transfer list or in options, which now stop receiving.
   * @param {any} transfer
   */
  const takePorts = (transfer) =>
    [...(transfer?.[Symbol.iterator] ? transfer : (transfer?.transfer ?? []))].flatMap((item) => {
      const inbox = inboxes.get(item);
      inboxes.delete(item);
      if (!inbox) return [];
      inbox.isOpen = false;
      return [inbox];
    });

  /**
   * @param {Inbox | undefined} inbox
   * @param {Inbox[]} ports
   */
  const post = (inbox, ports) => {
    if (!inbox || inbox.isClosed) return;
    inbox.queue.push(ports);
    expecting.add(inbox);
  };

  /**
   * @param {object} owner
   * @param {string} name
   * @param {(self: any, args: any[]) => void} note Called if the method did not throw.
   */
  const after = (owner, name, note) =>
    around(owner, name, (native, self, args) => {
      const result = apply(native, self, args);
      note(self, args);
      return result;
    });

  /** @param {any} target */
  const close = (target) => {
    const inbox = inboxes.get(target);
    if (inbox) {
      inbox.isOpen = false;
      inbox.isClosed = true;
    }
    channels.delete(target);
  };

  const windowInbox = adopt(window, true);
  after(window, 'postMessage', (self, [, second, third]) => {
    const hasOptions = typeof second !== 'string';
    const origin = hasOptions ? (second?.targetOrigin ?? '/') : second;
    const ports = takePorts(hasOptions ? second : third);
    if (origin === '*' || origin === '/' || new URL(origin).origin === window.origin) post(windowInbox, ports);
  });

  onConstruct('MessageChannel', ({ port1, port2 }) => {
    const [first, second] = [adopt(port1, false), adopt(port2, false)];
    first.twin = second;
    second.twin = first;
  });
  after(MessagePort.prototype, 'postMessage', (port, [, transfer]) => {
    const sender = inboxes.get(port);
    const ports = takePorts(transfer);
    if (sender && !sender.isClosed) post(sender.twin, ports);
  });
  /** @param {MessagePort} port */
  const start = (port) => {
    const inbox = inboxes.get(port);
    if (inbox) inbox.isOpen = !inbox.isClosed;
  };
  after(MessagePort.prototype, 'start', start);
  after(MessagePort.prototype, 'close', close);
  const onmessage = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage'));
  after(onmessage, 'set', (port, [handler]) => {
    if (handler) start(port);
  });
  Object.defineProperty(MessagePort.prototype, 'onmessage', onmessage);
  after(window, 'structuredClone', (self, [, options]) => {
    if (takePorts(options).length > 0) run.refuse('a port transferred by structuredClone, which loopcheck cannot follow');
  });

  // The last program's broadcasts may still be on their way, so each run has names of its own.
  const prefix = `${Math.random()} `;
  /** @param {BroadcastChannel} channel */
  const enrol = (channel) => {
    Object.defineProperty(channel, 'name', { value: channel.name.slice(prefix.length), configurable: true });
    adopt(channel, true);
    channels.add(channel);
  };
  onConstruct('BroadcastChannel', enrol, (args) => args.slice(0, 1).map((name) => `${prefix}${name}`));
  // A page never hears of its own storage, so this is about the last program's, or our clearing of it.
  listen(window, 'storage', (event) => {
    if (event.isTrusted) event.stopImmediatePropagation();
  });
  after(BroadcastChannel.prototype, 'postMessage', (sender) => {
    for (const other of channels) if (other !== sender && other.name === sender.name) post(inboxes.get(other), []);
  });
  after(BroadcastChannel.prototype, 'close', close);
}
