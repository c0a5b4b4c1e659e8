// Faults in Node's streams, sockets, children, workers and async context.

/* global fault, replace, settleLate, callLate, deferCall, doNothing, nextMicrotask */

const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const children = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const net = require('node:net');
const { Interface } = require('node:readline');
const stream = require('node:stream');
const { Worker } = require('node:worker_threads');
const zlib = require('node:zlib');

const { ChildProcess } = children;
const { Readable, Transform, Writable } = stream;
const { nextTick } = process;
const { setImmediate: immediate, setTimeout: timeout } = globalThis;

/** Objects of this class emit `event` through `defer`. */
function emitLate({ prototype }, event, defer) {
  replace(prototype, 'emit', function (emit, name, ...args) {
    if (name !== event) return emit(name, ...args);
    defer(() => emit(name, ...args));
    return this.listenerCount(name) > 0;
  });
}

/** Objects of this class emit `event` just ahead of `next`, and not again. */
function emitEarly({ prototype }, event, next) {
  const early = new WeakSet();
  replace(prototype, 'emit', function (emit, name, ...args) {
    if (name === event && early.has(this)) return true;
    if (name === next) {
      early.add(this);
      emit(event);
    }
    return emit(name, ...args);
  });
}

const never = () => {};

/** Calls `callback` at once, with the stores of start-up. */
const startUp = new AsyncResource('start-up');
const withoutContext = (callback) => startUp.runInAsyncScope(callback);

fault('flow-starts-late', 'stream-ticks', 'readableFlowing', () => deferCall(Readable.prototype, 'resume', nextTick));
fault('pause-late', 'readable-streams', 'source.pause()', () => deferCall(Readable.prototype, 'pause', immediate));
fault('resume-event-late', 'stream-ticks', "'resume'", () => emitLate(Readable, 'resume', nextTick));
fault('data-late', 'readable-streams', 'push returned', () => emitLate(Readable, 'data', nextMicrotask));
fault('readable-event-late', 'stream-ticks', "'readable'", () => emitLate(Readable, 'readable', nextTick));
fault('end-in-a-microtask', 'stream-ticks', 'tick from ${event}', () => emitLate(Readable, 'end', nextMicrotask));
fault('close-before-end', 'readable-streams', 'source.resume()', () => emitEarly(Readable, 'close', 'end'));
fault('unshift-does-nothing', 'readable-streams', 'unshift(', () => doNothing(Readable.prototype, 'unshift'));

fault('write-callback-late', 'stream-ticks', 'write returned', () => callLate(Writable.prototype, 'write', nextMicrotask));
fault('end-callback-late', 'writable-streams', 'end callback', () => callLate(Writable.prototype, 'end', nextTick));
fault('drain-late', 'writable-streams', "'drain'", () => emitLate(Writable, 'drain', nextTick));
fault('finish-late', 'stream-ticks', 'prefinish', () => emitLate(Writable, 'finish', nextTick));
fault('finish-before-final', 'writable-streams', 'final done', () => {
  replace(Writable.prototype, 'end', function (end, ...args) {
    nextTick(() => (this.emit('finish'), this.removeAllListeners('finish')));
    return end(...args);
  });
});
fault('cork-holds-nothing', 'writable-streams', '.cork()', () => doNothing(Writable.prototype, 'cork'));
fault('uncork-late', 'writable-streams', '.uncork()', () => deferCall(Writable.prototype, 'uncork', nextTick));

fault('destroy-late', 'stream-destroy', 'source.destroyed', () => deferCall(Readable.prototype, 'destroy', nextTick));
fault('close-before-error', 'stream-destroy', 'sink.destroy(', () => emitEarly(Writable, 'close', 'error'));
fault('close-a-tick-after-error', 'stream-ticks', 'tick from error', () => emitLate(Readable, 'close', nextTick));
fault('transform-late', 'duplex-streams', 'new Transform', () => deferCall(Transform.prototype, '_write', nextTick));
fault('transform-finishes-unflushed', 'duplex-streams', 'flushed', () => {
  replace(Transform.prototype, '_final', (final, done) => (final(never), done()));
});
fault('pipe-event-late', 'stream-pipes', "'pipe'", () => emitLate(Writable, 'pipe', nextTick));
fault('pipe-always-ends', 'stream-pipes', 'end: false', () => replace(Readable.prototype, 'pipe', (pipe, sink) => pipe(sink)));
fault('unpipe-late', 'stream-pipes', 'unpipe', () => deferCall(Readable.prototype, 'unpipe', nextTick));
fault('finished-late', 'stream-pipes', 'finished(', () => callLate(stream, 'finished', nextTick));
fault('pipeline-ignores-close', 'stream-pipes', 'pipeline(Readable', () => {
  replace(stream, 'pipeline', (pipeline, ...streams) => {
    const callback = streams.pop();
    return pipeline(...streams, never).on('finish', callback);
  });
});

fault('web-read-late', 'web-stream-reads', '.read().then', () => settleLate(ReadableStreamDefaultReader.prototype, 'read'));
fault('web-enqueue-late', 'web-stream-reads', "controller.enqueue('b')", () => {
  deferCall(ReadableStreamDefaultController.prototype, 'enqueue', nextMicrotask);
});
fault('web-write-late', 'web-stream-writes', 'writer.ready', () => settleLate(WritableStreamDefaultWriter.prototype, 'write'));
fault('web-close-late', 'web-stream-writes', 'writer.close()', () => settleLate(WritableStreamDefaultWriter.prototype, 'close'));
fault('web-pipe-settles-early', 'web-stream-pipes', 'pipeTo', () => {
  replace(ReadableStream.prototype, 'pipeTo', async (pipeTo, ...args) => void pipeTo(...args).catch(never));
});

fault('tick-loses-context', 'async-context', "report('tick')", () => callLate(process, 'nextTick', withoutContext));
fault('microtask-loses-context', 'async-context', "report('microtask')", () => callLate(globalThis, 'queueMicrotask', withoutContext));
fault('timer-loses-context', 'async-context', "report('timer')", () => callLate(globalThis, 'setTimeout', withoutContext));
fault('interval-loses-context', 'async-context', 'report(`round', () => callLate(globalThis, 'setInterval', withoutContext));
fault('immediate-loses-context', 'async-context', "report('immediate')", () => callLate(globalThis, 'setImmediate', withoutContext));
fault('reaction-loses-context', 'async-context', "report('reaction')", () => callLate(Promise.prototype, 'then', withoutContext));
fault('file-call-loses-context', 'async-context', "report('callback')", () => callLate(fs, 'readFile', withoutContext));
fault('socket-data-loses-context', 'handle-context', 'report(event)', () => emitLate(net.Socket, 'data', withoutContext));
fault('response-loses-context', 'async-context', "report('response')", () => emitLate(http.ClientRequest, 'response', withoutContext));
fault('exit-loses-context', 'handle-context', 'report(event)', () => emitLate(ChildProcess, 'exit', withoutContext));
fault('exit-keeps-context', 'async-context', 'storage.exit', () => {
  AsyncLocalStorage.prototype.exit = (callback) => callback();
});

fault('listening-late', 'server-events', "log('listening');", () => emitLate(net.Server, 'listening', immediate));
fault('server-close-ignores-connections', 'server-events', 'ending the connection', () => {
  replace(net.Server.prototype, 'close', (close, callback = never) => (nextTick(callback), close()));
});
fault('connection-in-a-microtask', 'server-events', 'net.createServer', () => emitLate(net.Server, 'connection', nextMicrotask));
fault('ready-before-connect', 'socket-events', "'ready'", () => emitEarly(net.Socket, 'ready', 'connect'));
fault('ready-late', 'socket-events', "client.on('ready'", () => emitLate(net.Socket, 'ready', nextTick));
fault('socket-data-in-a-microtask', 'socket-events', "').on('data'", () => emitLate(net.Socket, 'data', nextMicrotask));
fault('socket-close-early', 'socket-events', 'hadError', () => emitEarly(net.Socket, 'close', 'error'));
fault('socket-close-a-turn-late', 'close-callbacks', 'socket.destroy();', () => emitLate(net.Socket, 'close', (emit) => timeout(emit, 5)));
fault('timeout-destroys', 'socket-events', 'socket.setTimeout', () => {
  replace(net.Socket.prototype, 'emit', function (emit, name, ...args) {
    if (name === 'timeout') this.destroy();
    return emit(name, ...args);
  });
});

fault('socket-event-late', 'http-client', 'socket.connecting', () => emitLate(http.ClientRequest, 'socket', nextMicrotask));
fault('request-closes-early', 'http-client', 'request.on(event', () => emitEarly(http.ClientRequest, 'close', 'response'));
fault('aborted-never', 'http-client', "'aborted'", () => emitLate(http.IncomingMessage, 'aborted', never));
fault('information-late', 'http-client', 'information', () => emitLate(http.ClientRequest, 'information', (emit) => timeout(emit, 50)));
fault('request-in-a-microtask', 'http-server', 'http.createServer', () => emitLate(http.Server, 'request', nextMicrotask));
fault('response-closes-unfinished', 'http-server', 'write callback', () => emitEarly(http.ServerResponse, 'close', 'finish'));
fault('response-close-late', 'http-server', "'prefinish'", () => emitLate(http.ServerResponse, 'close', immediate));

fault('spawn-late', 'child-processes', "child.on('spawn'", () => emitLate(ChildProcess, 'spawn', nextMicrotask));
fault('child-closes-before-exit', 'child-processes', 'exit 3', () => emitEarly(ChildProcess, 'close', 'exit'));
fault('child-close-late', 'child-processes', "stdio: 'ignore'", () => emitLate(ChildProcess, 'close', immediate));
fault('exec-callback-late', 'child-processes', 'exec(', () => callLate(children, 'exec', nextTick));
fault('disconnect-event-late', 'child-processes', 'child.disconnect', () => emitLate(ChildProcess, 'disconnect', immediate));

fault('worker-exits-before-error', 'worker-threads', 'no-such-file', () => emitEarly(Worker, 'exit', 'error'));
fault('worker-message-in-a-microtask', 'worker-threads', "postMessage('stop')", () => emitLate(Worker, 'message', nextMicrotask));
fault('exit-inside-terminate', 'worker-threads', 'terminate returned', () => {
  replace(Worker.prototype, 'terminate', function (terminate) {
    this.emit('exit', 1);
    return terminate();
  });
});

fault('signal-inside-kill', 'signal-events', 'kill returned', () => {
  process.kill = (pid, signal) => process.emit(signal, signal);
});
fault('signal-in-a-microtask', 'signal-events', "'SIGUSR2'", () => emitLate({ prototype: process }, 'SIGUSR2', nextMicrotask));

fault('gzip-in-a-tick', 'zlib-streams', 'zlib.gzip(', () => {
  zlib.gzip = (input, callback) => nextTick(callback, null, zlib.gzipSync(input));
});
fault('flush-overtakes-writes', 'zlib-streams', '.flush(', () => {
  replace(zlib.Deflate.prototype, 'flush', (flush, callback) => (nextTick(callback), flush()));
});

fault('line-late', 'readline', "on('line'", () => emitLate(Interface, 'line', nextTick));
fault('interface-close-late', 'readline', 'lines.close()', () => deferCall(Interface.prototype, 'close', nextTick));
fault('file-ready-before-open', 'file-streams', 'createReadStream', () => emitEarly(fs.ReadStream, 'ready', 'open'));
fault('file-close-with-end', 'file-streams', "file.on('end'", () => emitEarly(fs.ReadStream, 'close', 'end'));
fault('file-close-before-finish', 'file-streams', 'createWriteStream', () => emitEarly(fs.WriteStream, 'close', 'finish'));
