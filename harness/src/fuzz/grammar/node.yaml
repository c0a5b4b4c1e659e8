# Node's forms. form.rs explains the keys and the holes.
needs:
  fs: { script: "const fs = require('fs');", module: "import fs from 'node:fs';" }
  data: { files: { data.txt: "text\n" } }
  events: { script: "const events = require('events');", module: "import events from 'node:events';" }
  util: { script: "const util = require('util');", module: "import util from 'node:util';" }
  # In some runtimes, only these ports have `on` and `once`.
  threads:
    script: const { MessageChannel } = require('worker_threads');
    module: import { MessageChannel } from 'node:worker_threads';
  timers:
    script: const timers = require('timers/promises');
    module: import timers from 'node:timers/promises';

apis:
  - name: ticks
    about: process.nextTick
    chance: 60
    forms:
      - { code: "process.nextTick(`fn tick`);", plain: true, weight: 20 }
      - { sort: promise, code: "new Promise((resolve) => process.nextTick(resolve))", weight: 4 }

  - name: immediates
    about: setImmediate and clearImmediate
    chance: 60
    words: [clearImmediate]
    forms:
      - { code: "setImmediate(`fn immediate`);", plain: true, weight: 40 }
      - { binds: immediate, code: "const immediate# = setImmediate(`fn immediate`);", later: [immediate], weight: 4 }
      - binds: immediate
        inside: [immediate]
        weight: 2
        code: |
          setImmediate(`fn immediate`);
          const immediate# = setImmediate(`fn immediate`);
      - { tag: immediate, uses: immediate, code: "clearImmediate(immediate#);" }
      - { sort: promise, code: "new Promise((resolve) => setImmediate(resolve))", weight: 4 }

  - name: refresh
    about: Timeout.refresh
    words: [refresh]
    forms:
      - binds: refreshable
        code: const timer# = setTimeout(`listener timeout`, `delay`);
        later: [refresh]
        inside: [maybe refresh]
      - binds: refreshable
        declares: let runs# = 0;
        later: [maybe refresh]
        weight: 5
        code: |
          const timer# = setTimeout(() => {
            console.log(`label timeout`, ++runs#);
            if (runs# === 1) timer#.refresh();
          }, `delay`);
      - { tag: refresh, uses: refreshable, code: "timer#.refresh();", weight: 30 }
      - { tag: refresh, uses: refreshable, code: "clearTimeout(timer#);", weight: 5 }

  - name: unref
    about: ref and unref on timers and immediates
    words: [unref, ref]
    forms:
      - { code: "setTimeout(`fn weak timeout`, `delay`).unref();" }
      - { code: "setImmediate(`fn weak immediate`).unref();" }
      - { binds: weak, code: "const timer# = setTimeout(`fn weak timeout`, `delay`).unref();", later: [weak], weight: 4 }
      - { tag: weak, uses: weak, code: "timer#.ref();" }
      - { tag: weak, uses: weak, code: "clearTimeout(timer#);", weight: 5 }
      - { tag: timer, uses: timer, code: "timer#.unref();" }
      - { tag: immediate, uses: immediate, code: "immediate#.unref();" }

  - name: fs
    about: fs callbacks
    chance: 20
    words: [fs]
    forms:
      - { code: "fs.stat('.', `fn stat`);", needs: [fs], weight: 15 }
      - { code: "fs.access('.', `fn access`);", needs: [fs], weight: 2 }
      # Listing this folder would race the writes, which the model refuses.
      - { code: "fs.readdir('missing', `fn failed readdir`);", needs: [fs], weight: 2 }
      - { code: "fs.readFile('missing.txt', `fn failed read`);", needs: [fs], weight: 2 }
      - { code: "fs.readFile('data.txt', `fn read`);", needs: [fs, data], weight: 5 }
      - { code: "fs.writeFile('out#.txt', 'text', `fn written`);", needs: [fs], weight: 2 }

  - name: fs-promises
    about: fs.promises
    since: 18
    chance: 8
    words: [promises]
    forms:
      - { code: "fs.promises.stat('.').then(`fn stat`);", needs: [fs] }
      - { code: "fs.promises.readFile('missing.txt').catch(`fn failed read`);", needs: [fs], weight: 2 }
      - { code: "fs.promises.readFile('data.txt').then(`fn read`);", needs: [fs, data], weight: 4 }
      - { code: "fs.promises.writeFile('out#.txt', 'text').then(`fn written`);", needs: [fs], weight: 2 }
      - { sort: promise, code: "fs.promises.access('.')", needs: [fs], weight: 4 }

  # A port that listens keeps Node alive, so each form here also ends its own listening.
  - name: ports
    about: MessageChannel, with close events
    since: 18
    chance: 16
    words: [MessageChannel, postMessage]
    forms:
      - needs: [threads]
        code: |
          const channel# = new MessageChannel();
          channel#.port1.once('message', `fn message`);
          channel#.port2.postMessage(0);
      - binds: channel
        next: [post]
        later: [post]
        inside: [maybe post]
        needs: [threads]
        code: |
          const channel# = new MessageChannel();
          channel#.port1.on('message', `listener message`);
          setTimeout(() => channel#.port1.close(), 20);
      - binds: channel
        next: [post]
        later: [maybe post]
        weight: 4
        code: |
          const channel# = new MessageChannel();
          channel#.port1.onmessage = `listener message`;
          channel#.port1.unref();
      - binds: channel
        next: [maybe post]
        inside: [maybe post]
        declares: let messages# = 0;
        code: |
          const channel# = new MessageChannel();
          channel#.port1.onmessage = () => {
            console.log(`label message`, ++messages#);
            if (messages# > 1) return;
            channel#.port1.close();
            `more message`
          };
          channel#.port2.postMessage(0);
      - binds: closable
        later: [close]
        needs: [threads]
        code: |
          const channel# = new MessageChannel();
          channel#.port1.on('close', `fn close`);
      - { tag: post, uses: channel, code: "channel#.port2.postMessage(0);", weight: 30 }
      - { tag: post, uses: channel, code: "channel#.port1.addEventListener('close', `fn close`);", weight: 3 }
      - { tag: post, uses: channel, code: "channel#.port2.close();", weight: 3 }
      - { tag: close, uses: closable, code: "channel#.port1.close();", weight: 20 }
      - { tag: close, uses: closable, code: "channel#.port2.close();" }

  - name: broadcast
    about: BroadcastChannel
    since: 18
    chance: 6
    words: [BroadcastChannel]
    forms:
      - code: |
          const receiver# = new BroadcastChannel('news#');
          receiver#.onmessage = () => {
            receiver#.close();
            `do broadcast`
          };
          const sender# = new BroadcastChannel('news#');
          sender#.postMessage(0);
          sender#.close();

  - name: promise-timers
    about: timers/promises
    since: 18
    words: [timers/promises, scheduler, signal]
    forms:
      - { code: "timers.setTimeout(`delay`).then(`fn slept`);", needs: [timers] }
      - { code: "timers.setImmediate().then(`fn yielded`);", needs: [timers] }
      - { code: "timers.scheduler.yield().then(`fn yielded`);", needs: [timers], weight: 3 }
      - { code: "timers.scheduler.wait(`delay`).then(`fn slept`);", needs: [timers], weight: 3 }
      - { code: "timers.setTimeout(`delay`, 0, { ref: false }).then(`fn weak sleep`);", needs: [timers], weight: 2 }
      - needs: [timers]
        weight: 3
        code: |
          (async () => {
            for await (const tick of timers.setInterval(`delay`)) break;
            `async ticked`
          })();
      - binds: controller
        needs: [timers]
        later: [maybe cancel]
        weight: 5
        code: |
          const controller# = new AbortController();
          timers.setTimeout(`delay`, 0, { signal: controller#.signal }).then(`fn slept`, `fn aborted`);
      - binds: controller
        needs: [timers]
        later: [maybe cancel]
        weight: 5
        code: |
          const controller# = new AbortController();
          timers.setImmediate(0, { signal: controller#.signal }).then(`fn yielded`, `fn aborted`);
      - { tag: cancel, uses: controller, code: "controller#.abort();" }
      - { sort: promise, code: "timers.setTimeout(`delay`)", needs: [timers], weight: 4 }
      - { sort: promise, code: "timers.setImmediate()", needs: [timers], weight: 4 }

  - name: emitters
    about: EventEmitter, events.once and events.on
    words: [EventEmitter, emit]
    forms:
      - binds: emitter
        code: const emitter# = new events.EventEmitter();
        needs: [events]
        next: [subscribe, maybe subscribe]
        later: [emit, maybe emit]
        inside: [maybe subscribe]
      - { tag: subscribe, uses: emitter, code: "emitter#.once('data', `fn once`);" }
      - { tag: subscribe, uses: emitter, code: "emitter#.on('data', `listener listener`);" }
      - { tag: subscribe, uses: emitter, code: "emitter#.prependListener('data', `listener prepended`);", weight: 3 }
      - { tag: subscribe, uses: emitter, since: 18, code: "events.once(emitter#, 'data').then(`fn awaited`);" }
      - tag: subscribe
        uses: emitter
        since: 18
        code: |
          (async () => {
            for await (const event of events.on(emitter#, 'data')) break;
            `async iterated`
          })();
      - { tag: emit, uses: emitter, code: "emitter#.emit('data');", weight: 30 }
      - { tag: emit, uses: emitter, code: "emitter#.removeAllListeners('data');", weight: 2 }

  - name: event-targets
    about: EventTarget
    since: 18
    words: [EventTarget, capture]
    forms:
      - binds: target
        code: const target# = new EventTarget();
        next: [listen, maybe listen]
        later: [dispatch, maybe dispatch]
        inside: [maybe listen]
      - { tag: listen, uses: target, code: "target#.addEventListener('ping', `fn once`, { once: true });" }
      - { tag: listen, uses: target, code: "target#.addEventListener('ping', `listener listener`);" }
      - { tag: listen, uses: target, code: "target#.addEventListener('ping', `listener capture`, { capture: true });", weight: 4 }
      - { tag: dispatch, uses: target, code: "target#.dispatchEvent(new Event('ping'));" }

  - name: util
    about: util.promisify and util.callbackify
    chance: 8
    words: [promisify, callbackify]
    forms:
      - { code: "util.callbackify(() => `promise`)(`fn callback`);", needs: [util] }
      - { code: "util.callbackify(() => `rejected`)(`fn callback`);", needs: [util], weight: 4 }
      - { code: "util.promisify((done) => process.nextTick(done))().then(`fn promisified`);", needs: [util], weight: 5 }
      - { code: "util.promisify(setTimeout)(`delay`).then(`fn promisified`);", needs: [util], weight: 5 }
      - { code: "util.promisify(setImmediate)().then(`fn promisified`);", needs: [util], weight: 3 }

  - name: exceptions
    about: throw, and the uncaughtException event
    words: [throw, uncaughtException]
    forms:
      - { code: "throw new Error('thrown');", within: end, first: [uncaught], weight: 20 }
      - { tag: uncaught, code: "process.on('uncaughtException', `listener uncaught`);" }

  - name: rejections
    about: unhandledRejection and rejectionHandled
    words: [reject, unhandledRejection, rejectionHandled]
    forms:
      - { code: "`rejected`;", first: [unhandled] }
      - { binds: rejection, code: "const rejection# = `rejected`;", first: [unhandled, handled], later: [handle] }
      - { tag: unhandled, code: "process.on('unhandledRejection', `listener unhandled`);", weight: 40 }
      - { tag: unhandled, code: "process.on('uncaughtException', `listener uncaught`);" }
      - { tag: handled, code: "process.on('rejectionHandled', `listener handled`);" }
      - { tag: handle, uses: rejection, code: "rejection#.catch(`fn catch`);" }

  - name: exit
    about: beforeExit, exit and process.exit
    words: [beforeExit, exit, exitCode]
    forms:
      - { code: "process.once('beforeExit', `fn beforeExit`);" }
      - { code: "process.on('beforeExit', `listener beforeExit`);", weight: 5 }
      - { code: "process.on('exit', `fn exit`);" }
      - { code: "process.exit(3);", within: end, weight: 3 }
      - { code: "process.exitCode = 4;", weight: 1 }

  - name: require
    about: require of a local file
    chance: 5
    forms:
      - { code: "require('./`commonjs required`');", within: script }
      - { code: "import './`commonjs imported`';", within: imports, since: 18 }
