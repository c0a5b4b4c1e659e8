// What Node's JavaScript sees of a stream. This stands in for `LibuvStreamWrap`.
'use strict';

const { arbitraryId } = require('../chance.cjs');
const { binding, internal } = require('../internals.cjs');
const { refuse } = require('../report.cjs');
const { addStream, errno, newStreamId, streamOf, update } = require('./streams.cjs');

const { Buffer } = globalThis;
const { AsyncResource } = internal('async_hooks');
const FIRST_DESCRIPTOR = 17;

class Handle {
  /** @param {'tcp' | 'pipe'} kind @param {boolean} isServer */
  constructor(kind, isServer, id = newStreamId()) {
    addStream(this, kind, isServer, id);
  }

  get isStreamBase() {
    return true;
  }

  get fd() {
    return streamOf(this).isClosing ? errno('EINVAL') : arbitraryId(FIRST_DESCRIPTOR + streamOf(this).serial);
  }

  get bytesRead() {
    return streamOf(this).bytesRead;
  }

  get bytesWritten() {
    return streamOf(this).bytesWritten;
  }

  get writeQueueSize() {
    return streamOf(this).queuedWrites.reduce((sum, write) => sum + write.unsent.length, 0);
  }

  getAsyncId() {
    return streamOf(this).resource.asyncId();
  }

  getProviderType() {
    return binding('async_wrap').Providers[`${streamOf(this).type}WRAP`];
  }

  asyncReset() {
    streamOf(this).resource = new AsyncResource(`${streamOf(this).type}WRAP`);
  }

  ref() {
    update(this, { isReferenced: true });
  }

  unref() {
    update(this, { isReferenced: false });
  }

  hasRef() {
    return streamOf(this).isReferenced;
  }

  open() {
    refuse('a socket on a given descriptor');
  }

  setBlocking() {
    refuse('a blocking socket');
  }

  /** @param {Uint8Array} userBuffer */
  useUserBuffer(userBuffer) {
    update(this, { userBuffer });
  }

  readStart() {
    const { isClosing, isReading, isReadable, connecting } = streamOf(this);
    if (isClosing) return errno('EINVAL');
    if (isReading) return errno('EALREADY');
    if (!isReadable && connecting === undefined) return errno('ENOTCONN');
    update(this, { isReading: true });
    return 0;
  }

  readStop() {
    update(this, { isReading: false });
    return 0;
  }

  /** @param {any} request @param {Uint8Array} bytes */
  writeBuffer(request, bytes) {
    return streamOf(this).write(request, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  }

  /** @param {any} request @param {any[]} chunks Each followed by its encoding, unless all are buffers. @param {boolean} allBuffers */
  writev(request, chunks, allBuffers) {
    const parts = [];
    for (let at = 0; at < chunks.length; at += allBuffers ? 1 : 2) {
      parts.push(typeof chunks[at] === 'string' ? Buffer.from(chunks[at], chunks[at + 1]) : chunks[at]);
    }
    return streamOf(this).write(request, Buffer.concat(parts));
  }

  /** @param {any} object */
  shutdown(object) {
    const stream = streamOf(this);
    if (!stream.isWritable || stream.isClosing) return errno('ENOTCONN');
    stream.isWritable = false;
    stream.shuttingDown = { object, resource: new AsyncResource('SHUTDOWNWRAP') };
    stream.tell('ShutDown');
    return 0;
  }

  /** @param {() => void} [callback] */
  close(callback) {
    streamOf(this).close(callback, { abort: false });
  }
}

for (const name of ['Ascii', 'Latin1', 'Ucs2', 'Utf8']) {
  const encoding = /** @type {BufferEncoding} */ (name.toLowerCase());
  Reflect.set(Handle.prototype, `write${name}String`, /** @this {Handle} @param {any} request @param {string} text */ function (request, text) {
    return streamOf(this).write(request, Buffer.from(text, encoding));
  });
}

module.exports = Handle;
