# The forms for Node's library, which only the model's executor on a real Node can run.
# The forms of the sorts `socket`, `reply` and so on refer to the variables of the form around them.
needs:
  stream: { script: "const stream = require('stream');", module: "import stream from 'node:stream';" }
  storage:
    script: const { AsyncLocalStorage } = require('async_hooks');
    module: import { AsyncLocalStorage } from 'node:async_hooks';
  net: { script: "const net = require('net');", module: "import net from 'node:net';" }
  http: { script: "const http = require('http');", module: "import http from 'node:http';" }
  zlib: { script: "const zlib = require('zlib');", module: "import zlib from 'node:zlib';" }

apis:
  - name: streams
    about: readable, writable and transform streams, pipe and pipeline
    since: 20
    chance: 8
    rules: [readable-streams, writable-streams, duplex-streams, stream-destroy, stream-pipes, stream-ticks]
    words: [stream, pipeline, pipe, destroy]
    forms:
      - { sort: defer, code: "done()" }
      - { sort: defer, code: "process.nextTick(done)" }
      - { sort: defer, code: "queueMicrotask(done)" }
      - { sort: defer, code: "setImmediate(done)" }
      - { sort: defer, code: "setTimeout(done, `delay`)", weight: 4 }
      - { sort: source, code: "stream.Readable.from(['a', 'b'])" }
      - { sort: source, code: "stream.Readable.from((async function* () { yield 'a'; })())", weight: 5 }
      - { sort: source, code: "new stream.PassThrough().end('a')" }
      - { sort: source, code: "new stream.Readable({ read() { const done = () => this.push(null); `defer`; } })" }
      - { sort: sink, code: "new stream.Writable({ write(chunk, encoding, done) { `defer`; } })" }
      - { sort: sink, code: "new stream.Writable({ highWaterMark: 1, write(chunk, encoding, done) { `defer`; } })" }
      - { sort: sink, code: "new stream.PassThrough().resume()", weight: 5 }
      - { code: "`source`.on('data', `listener data`).on('end', `fn end`);", needs: [stream] }
      - { code: "`source`.pipe(`sink`).on('finish', `fn finish`).on('close', `fn close`);", needs: [stream] }
      - { code: "stream.pipeline(`source`, `sink`, `fn piped`);", needs: [stream] }
      - { code: "stream.finished(`source`.resume(), `fn finished`);", needs: [stream], weight: 5 }
      - { code: "`source`.toArray().then(`fn collected`);", needs: [stream], weight: 5 }
      - binds: sink
        needs: [stream]
        next: [write]
        later: [maybe write, finish]
        code: const sink# = `sink`.on('error', `listener error`).on('close', `fn close`);
      - { tag: write, uses: sink, code: "sink#.write('a', `fn written`);" }
      - { tag: finish, uses: sink, code: "sink#.end(`fn ended`);" }
      - { tag: finish, uses: sink, code: "sink#.destroy();", weight: 5 }

  - name: context
    about: AsyncLocalStorage
    since: 20
    chance: 8
    rules: [async-context]
    words: [AsyncLocalStorage, getStore]
    forms:
      - binds: storage
        needs: [storage]
        declares: const storage# = new AsyncLocalStorage();
        inside: [store, maybe store]
        later: [maybe store]
        code: storage#.run('outer', `fn run`);
      - { tag: store, uses: storage, code: "console.log(`label store`, storage#.getStore());", weight: 30 }
      - { tag: store, uses: storage, code: "storage#.run('inner', `fn run`);", later: [store], weight: 3 }

  - name: zlib
    about: zlib's callbacks and streams
    since: 20
    chance: 5
    rules: [zlib-streams]
    words: [zlib]
    forms:
      - { code: "zlib.deflate('text', `fn deflated`);", needs: [zlib] }
      - { code: "zlib.gunzip('not gzip', `fn failed gunzip`);", needs: [zlib], weight: 4 }
      - { code: "zlib.createGzip().on('end', `fn end`).resume().end('text', `fn finish`);", needs: [zlib] }

  # Each server closes at its one connection, and each client ends that, before any of its own lines.
  - name: sockets
    about: TCP clients and servers
    since: 20
    chance: 8
    rules: [server-events, socket-events]
    words: [net, destroy, resetAndDestroy, write]
    forms:
      - { sort: host, code: "'127.0.0.1'", weight: 30 }
      - { sort: host, code: "'localhost'" }
      - { sort: socket, code: "socket.on('close', `fn close`);" }
      - { sort: socket, code: "socket.on('end', `fn end`);" }
      - { sort: socket, code: "socket.on('finish', `fn finish`);" }
      - { sort: socket, code: "socket.on('data', `listener data`).write('a');" }
      - { sort: socket, code: "socket.once('data', `fn data`).write('a');" }
      - { sort: socket, code: "socket.write('a', `fn written`);" }
      - { sort: socket, code: "socket.once('data', () => { socket.write('b'); socket.write('c'); }).write('a');", weight: 5 }
      - { sort: socket, code: "setImmediate(() => socket.write('b', `fn written`));", weight: 5 }
      - { sort: socket, code: "socket.once('data', () => socket.destroy());", weight: 3 }
      - { sort: socket, code: "socket.pause(); setTimeout(() => socket.resume(), `delay`);", weight: 3 }
      - { sort: socket, code: "`hangup`", weight: 6 }
      - { sort: hangup, code: "socket.end();" }
      - { sort: hangup, code: "socket.end('z');" }
      - { sort: hangup, code: "socket.destroy();", weight: 4 }
      - { sort: hangup, code: "socket.writableEnded || socket.destroyed || socket.resetAndDestroy();", weight: 3 }
      - { sort: hangup, code: "setImmediate(() => socket.end());", weight: 6 }
      - { sort: hangup, code: "setImmediate(() => socket.destroy());", weight: 3 }
      - { sort: hangup, code: "setTimeout(() => socket.end(), `delay`);", weight: 6 }
      - needs: [net]
        code: |
          const server# = net.createServer((socket) => {
            server#.close();
            socket.on('error', (error) => console.log(`label server error`, error.code)).resume();
            `socket server`
            `do accepted`
          }).listen(0, '127.0.0.1', () => {
            const socket = net.connect({ port: server#.address().port, host: `host`, family: 4 }, () => {
              `socket client`
              `hangup client`
              `do connected`
            });
            socket.on('error', (error) => console.log(`label client error`, error.code)).resume();
          });
      # This client may be destroyed before it connects, so the server must not wait for it.
      - needs: [net]
        weight: 6
        code: |
          const server# = net.createServer((socket) => {
            server#.close(`fn server closed`);
            socket.on('error', (error) => console.log(`label server error`, error.code)).resume();
            `socket server`
            `hangup server`
          }).listen(0, '127.0.0.1', () => {
            const socket = net.connect(server#.address().port, '127.0.0.1');
            socket.on('error', (error) => console.log(`label client error`, error.code)).resume();
            `socket client`
          }).unref();
      - needs: [net]
        weight: 2
        code: |
          const server# = net.createServer().listen(0, '127.0.0.1', () => {
            net.connect(server#.address().port, '127.0.0.1').on('error', `fn dropped`).on('close', `fn close`).resume();
            process.nextTick(() => server#.close());
          });

  - name: http
    about: HTTP clients and servers, and fetch
    since: 20
    chance: 8
    rules: [http-client, http-server]
    words: [http, fetch, destroy]
    forms:
      - { sort: reply, code: "response.end('a');", weight: 20 }
      - { sort: reply, code: "response.end('a', `fn finished`);" }
      - { sort: reply, code: "response.write('a'); setImmediate(() => response.end('b'));" }
      - { sort: reply, code: "setTimeout(() => response.end(), `delay`);", weight: 6 }
      - { sort: reply, code: "request.on('end', () => response.end('a')).resume();" }
      - { sort: reply, code: "response.destroy();", weight: 3 }
      - { sort: reply, code: "response.write('a', () => response.destroy());", weight: 3 }
      - { sort: watch, code: "request.on('close', `fn request close`);" }
      - { sort: watch, code: "request.on('data', `listener body`);" }
      - { sort: watch, code: "request.once('data', `fn body`).on('end', `fn body end`);" }
      - { sort: watch, code: "response.on('close', `fn response close`);" }
      - { sort: watch, code: "request.socket.on('close', `fn socket close`);", weight: 5 }
      - { sort: send, code: "request.end();" }
      - { sort: send, code: "request.end('a', `fn sent`);" }
      - { sort: send, code: "request.write('a'); request.end('b');" }
      - { sort: send, code: "request.write('a'); setImmediate(() => request.end('b'));", weight: 5 }
      - { sort: send, code: "request.on('close', `fn client close`).end();" }
      - { sort: receive, code: "response.on('end', `fn end`);" }
      - { sort: receive, code: "response.on('data', `listener data`);" }
      - { sort: receive, code: "response.on('close', `fn close`);" }
      - { sort: receive, code: "response.destroy();", weight: 3 }
      - needs: [http]
        code: |
          const server# = http.createServer((request, response) => {
            server#.close();
            `watch`
            `reply`
            `do request`
          }).listen(0, '127.0.0.1', () => {
            const request = http.request({ host: '127.0.0.1', port: server#.address().port, method: 'POST', agent: false }, (response) => {
              response.resume();
              `receive`
              `do response`
            });
            request.on('error', (error) => console.log(`label error`, error.code));
            `send`
          });
      - needs: [http]
        weight: 5
        code: |
          const server# = http.createServer((request, response) => {
            response.on('close', () => setImmediate(() => server#.close().closeAllConnections()));
            `watch`
            `reply`
          }).listen(0, '127.0.0.1', () => {
            const request = http.request({ host: '127.0.0.1', port: server#.address().port, method: 'POST' }, (response) => {
              response.resume();
              `receive`
            });
            request.on('error', (error) => console.log(`label error`, error.code));
            `send`
          });
      - needs: [http]
        weight: 3
        code: |
          const server# = http.createServer((request, response) => {
            server#.close();
            response.setHeader('connection', 'close');
            `watch`
            `reply`
          }).listen(0, '127.0.0.1', () => {
            fetch('http://127.0.0.1:' + server#.address().port, { method: 'POST', body: 'a' })
              .then((response) => response.text())
              .then(`fn fetched`, `fn failed fetch`);
          });
