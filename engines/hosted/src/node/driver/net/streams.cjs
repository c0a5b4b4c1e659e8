// What TCP sockets and pipes share: libuv's streams and their requests. The loop says when each is served.
'use strict';

const { startCompilationsForFetch } = require('../computing.cjs');
const { binding, internal } = require('../internals.cjs');
const { newQuietJob } = require('../jobs.cjs');
const { effect, refuse } = require('../report.cjs');
const Endpoint = require('./kernel.cjs');

/** @typedef {import('node:async_hooks').AsyncResource} Resource */
/** @typedef {{ object: any, resource: Resource, error?: string }} Request */
/** @typedef {Request & { unsent: Buffer }} Write */

const { Uint8Array } = globalThis;
const { AsyncResource } = internal('async_hooks');
const READ_BYTES = 64 * 1024;

/** The jobs of a stream, in the order of the model's `StreamCall`: the rule that places each, and its noun. */
const JOBS = [
  ['socket-polling', 'a connection to the server'],
  ['socket-polling', 'the end of connecting'],
  ['socket-polling', 'a read of the socket'],
  ['socket-polling', "the end of the socket's input"],
  ['socket-polling', 'more of a long write'],
  ['socket-polling', 'the end of a long write'],
  ['pending-callbacks', 'the shutdown of the socket'],
  ['close-callbacks', 'the closing of the socket'],
];

/** @type {Map<number, Stream>} */
const byId = new Map();
/** @type {WeakMap<object, Stream>} */
const byHandle = new WeakMap();
/** @type {Set<Stream>} Those whose status the loop may not know. */
const changed = new Set();
/** @type {Set<Stream>} */
const connected = new Set();

/** libuv's number for an error, or 0 for none. @param {string | undefined} code @returns {number} */
const errno = (code) => (code === undefined ? 0 : binding('uv')[`UV_${code}`]);

/** Sets one of the numbers that Node's C++ shares with its JavaScript. @param {string} name @param {number} value */
function share(name, value) {
  const streamWrap = binding('stream_wrap');
  streamWrap.streamBaseState[streamWrap[name]] = value;
}

/** Names the callbacks of a stream, and gives its id. */
function newStreamId() {
  return JOBS.map(([placedBy, noun]) => newQuietJob(placedBy, () => noun))[0];
}

/** @param {Request} request @param {unknown[]} args */
function complete({ object, resource, error }, ...args) {
  if (typeof object.oncomplete === 'function') resource.runInAsyncScope(object.oncomplete, object, errno(error), ...args);
}

class Stream {
  /** @type {Endpoint | undefined} */
  endpoint;
  /** @type {{ backlog: number, waiting: { endpoint: Endpoint, makeHandle: () => object }[] } | undefined} */
  listener;
  /** @type {Request | undefined} */
  connecting;
  /** @type {Request | undefined} */
  shuttingDown;
  /** @type {Write[]} */
  queuedWrites = [];
  /** @type {Write[]} */
  finishedWrites = [];
  /** @type {((bytes: Buffer) => void) | undefined} Takes the bytes in place of the handle's `onread`. */
  consumer;
  /** @type {Uint8Array | undefined} */
  userBuffer;
  /** @type {(() => void) | undefined} */
  onClosed;
  /** Gives up its address. */
  unbind = () => {};
  isReferenced = true;
  isReading = false;
  isReadable = false;
  isWritable = false;
  isClosing = false;
  bytesRead = 0;
  bytesWritten = 0;
  #reportedStatus = '';

  /** @param {any} handle @param {'tcp' | 'pipe'} kind @param {boolean} isServer @param {number} id */
  constructor(handle, kind, isServer, id) {
    this.handle = handle;
    this.kind = kind;
    this.type = kind.toUpperCase();
    this.resource = new AsyncResource(`${this.type}${isServer ? 'SERVER' : ''}WRAP`);
    this.id = id;
    this.serial = byId.size;
  }

  /** @param {unknown} value A `StreamEffect` of the model's. */
  tell(value) {
    effect({ Stream: [this.id, value] });
  }

  reportStatus() {
    const { endpoint, listener } = this;
    const status = {
      is_referenced: this.isReferenced,
      is_listening: listener !== undefined,
      is_reading: this.isReading,
      input: listener?.waiting.length ? 'Arrived' : endpoint?.input ?? 'Nothing',
      has_room: endpoint?.hasRoom ?? false,
      is_hung_up: endpoint?.isHungUp ?? false,
    };
    const summary = Object.values(status).join();
    if (!this.isClosing && summary !== this.#reportedStatus) this.tell({ Status: status });
    this.#reportedStatus = summary;
  }

  /** @param {Endpoint} endpoint */
  open(endpoint) {
    this.endpoint = endpoint;
    this.isReadable = this.isWritable = true;
    connected.add(this);
    endpoint.onChange = () => changed.add(this);
    changed.add(this);
  }

  /** @param {number} backlog */
  listen(backlog) {
    this.listener = { backlog, waiting: this.listener?.waiting ?? [] };
    changed.add(this);
  }

  /**
   * The kernel connects at once, and keeps the server's end until that is accepted. That end is named
   * after the client, so that it has one name whatever the order of connections.
   * @param {any} object The request. @param {Stream} server @param {(id: number) => object} makeHandle
   */
  connect(object, server, makeHandle) {
    const { backlog, waiting } = /** @type {NonNullable<Stream['listener']>} */ (server.listener);
    if (waiting.length > backlog) refuse("more waiting connections than a server's backlog");
    const [ours, theirs] = Endpoint.pair(this.kind);
    const peer = newStreamId();
    waiting.push({ endpoint: theirs, makeHandle: () => makeHandle(peer) });
    changed.add(server);
    this.open(ours);
    this.startConnecting(object, { peer });
    startCompilationsForFetch();
  }

  /** @param {any} object @param {{ peer?: number, error?: string, failedAtOnce?: boolean }} outcome */
  startConnecting(object, { peer, error, failedAtOnce = false }) {
    this.connecting = { object, error, resource: new AsyncResource(`${this.type}CONNECTWRAP`) };
    this.tell({ Connect: { failed_at_once: failedAtOnce, peer } });
  }

  /** `StreamBase::Write`. From Node 26, it makes the request itself. @param {any} given @param {Buffer} bytes */
  write(given, bytes) {
    share('kBytesWritten', bytes.length);
    share(given === null ? 'kLastWriteErr' : 'kLastWriteWasAsync', 0);
    this.bytesWritten += bytes.length;
    if (this.isClosing || this.endpoint === undefined) return errno('EBADF');
    if (!this.isWritable) return errno('EPIPE');
    const taken = this.queuedWrites.length > 0 ? 0 : this.endpoint.write(bytes);
    if (typeof taken === 'string') return errno(taken);
    if (taken === bytes.length && this.queuedWrites.length === 0) return 0;
    const object = given ?? { writeStatus: null };
    this.queuedWrites.push({ object, resource: new AsyncResource('WRITEWRAP'), unsent: bytes.subarray(taken) });
    this.tell('WriteQueued');
    changed.add(this);
    if (given === null) return object;
    share('kLastWriteWasAsync', 1);
    return 0;
  }

  /** @param {(() => void) | undefined} callback @param {{ abort: boolean }} how */
  close(callback, how) {
    if (this.isClosing) return;
    this.isClosing = true;
    this.onClosed = typeof callback === 'function' ? callback : undefined;
    this.tell({ Close: { has_callback: this.onClosed !== undefined } });
    this.unbind();
    connected.delete(this);
    this.endpoint?.close(how);
    for (const { endpoint } of this.listener?.waiting ?? []) endpoint.close({ abort: true });
    for (const request of [this.connecting, this.shuttingDown, ...this.queuedWrites]) {
      if (request !== undefined) request.error = 'ECANCELED';
    }
    this.finishedWrites.push(...this.queuedWrites.splice(0));
  }

  /** @param {number} result A length, or libuv's number for an error. @param {ArrayBuffer} [buffer] */
  emitRead(result, buffer) {
    share('kReadBytesOrError', result);
    share('kArrayBufferOffset', 0);
    return this.resource.runInAsyncScope(this.handle.onread, this.handle, buffer);
  }

  /** @param {string} code */
  endReading(code) {
    this.isReading = false;
    if (code !== 'EOF') this.isReadable = this.isWritable = false;
    changed.add(this);
    this.emitRead(errno(code));
  }
}

/** @type {Record<string, (stream: Stream) => void>} By the model's `StreamCall`. */
const CALLS = {
  Accept(server) {
    const { endpoint, makeHandle } = /** @type {any} */ (server.listener).waiting.shift();
    const handle = makeHandle();
    streamOf(handle).open(endpoint);
    changed.add(server);
    server.resource.runInAsyncScope(server.handle.onconnection, server.handle, 0, handle);
  },
  Connected(stream) {
    const request = /** @type {Request} */ (stream.connecting);
    stream.connecting = undefined;
    request.error ??= stream.endpoint?.takeError();
    const isOpen = request.error === undefined;
    complete(request, stream.handle, request.object, isOpen, isOpen);
  },
  Read(stream) {
    const { consumer, userBuffer } = stream;
    const most = (consumer === undefined && userBuffer?.length) || READ_BYTES;
    const bytes = /** @type {Endpoint} */ (stream.endpoint).read(most);
    if (typeof bytes === 'string') return stream.endReading(bytes);
    stream.bytesRead += bytes.length;
    stream.tell({ ReadBytes: { filled_buffer: bytes.length === most } });
    if (consumer !== undefined) return consumer(bytes);
    if (userBuffer === undefined) return void stream.emitRead(bytes.length, new Uint8Array(bytes).buffer);
    userBuffer.set(bytes);
    stream.userBuffer = stream.emitRead(bytes.length) ?? userBuffer;
  },
  End: (stream) => stream.endReading('EOF'),
  Write(stream) {
    changed.add(stream);
    for (const write of [...stream.queuedWrites]) {
      const taken = /** @type {Endpoint} */ (stream.endpoint).write(write.unsent);
      if (typeof taken === 'string') write.error = taken;
      else write.unsent = write.unsent.subarray(taken);
      if (write.error === undefined && write.unsent.length > 0) return;
      stream.queuedWrites.shift();
      stream.finishedWrites.push(write);
      stream.tell('WriteFinished');
    }
  },
  Written: (stream) => complete(/** @type {Write} */ (stream.finishedWrites.shift())),
  ShutDown(stream) {
    const request = /** @type {Request} */ (stream.shuttingDown);
    stream.shuttingDown = undefined;
    request.error ??= stream.endpoint?.shutDown();
    complete(request);
  },
  Closed(stream) {
    stream.resource.runInAsyncScope(/** @type {() => void} */ (stream.onClosed), stream.handle);
  },
};

/** @param {object} handle */
function streamOf(handle) {
  return /** @type {Stream} */ (byHandle.get(handle));
}

/** @param {object} handle @param {'tcp' | 'pipe'} kind @param {boolean} isServer @param {number} id */
function addStream(handle, kind, isServer, id) {
  const stream = new Stream(handle, kind, isServer, id);
  byId.set(id, stream);
  byHandle.set(handle, stream);
}

/** Changes a stream in a way that the loop may need to know. @param {object} handle @param {Partial<Stream>} fields */
function update(handle, fields) {
  const stream = streamOf(handle);
  Object.assign(stream, fields);
  changed.add(stream);
}

/** Obeys the model's `Command::Stream`. @param {number} id @param {string} call */
function serve(id, call) {
  CALLS[call](/** @type {Stream} */ (byId.get(id)));
}

/** Tells the loop of every stream that a command has changed. */
function reportStatuses() {
  for (const stream of changed) stream.reportStatus();
  changed.clear();
}

const anyConnected = () => connected.size > 0;

module.exports = { addStream, anyConnected, errno, newStreamId, reportStatuses, serve, streamOf, update };
