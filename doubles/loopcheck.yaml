# Test doubles, polyfills and further runtimes as engines. After `npm ci --prefix doubles`:
#
#   loopcheck run --config doubles/loopcheck.yaml --engine jsdom
engines:
  jsdom:
    command: [node, --require, ./compile-cache.cjs, ./jsdom.cjs, "{page}"]
    host: browser
    version_command: [node, ./version.cjs, jsdom]
    modules: false
    lacks:
      - BroadcastChannel
      - IntersectionObserver
      - MessageChannel
      - ReadableStream
      - ResizeObserver
      - TransformStream
      - Worker
      - WritableStream
      - fetch
      - matchMedia
      - onrejectionhandled
      - onunhandledrejection
      - rejectionhandled
      - requestIdleCallback
      - scheduler
      - srcdoc
      - structuredClone
      - unhandledrejection
      # Nothing is animated.
      - animate
      - animationstart
      - getAnimations
      - transitionrun

  happy-dom:
    command: [node, --require, ./compile-cache.cjs, ./happy-dom.mjs, "{page}"]
    host: browser
    version_command: [node, ./version.cjs, happy-dom]
    lacks:
      - BroadcastChannel
      - MessageChannel
      - Worker
      - alert
      - confirm
      - onrejectionhandled
      - onunhandledrejection
      - prompt
      - rejectionhandled
      - reportError
      - requestIdleCallback
      - scheduler
      - structuredClone
      - unhandledrejection
      # Nothing is animated.
      - animate
      - animationstart
      - getAnimations
      - transitionrun
      # Nearly every case with an iframe prints nothing here, or never ends.
      - iframe
      # The first is Node's own, and the other two are the classes of node:stream.
      - ReadableStream
      - TransformStream
      - WritableStream
      # These two exist, and do nothing.
      - IntersectionObserver
      - ResizeObserver

  fake-timers:
    base: node
    preload: ./fake-timers.cjs
    version_command: [node, ./version.cjs, "@sinonjs/fake-timers"]
    lacks:
      # A fake clock stands still during a busy-wait.
      - Date.now
      - performance.now
      # A timer's exception rejects `runAllAsync`, and never reaches the process from the timer.
      - uncaughtException
      # These stay on the real loop, so their order against fake timers is up to whoever winds the clock.
      - AbortSignal.timeout
      - BroadcastChannel
      - MessageChannel
      - child_process
      - fs
      - http
      - net
      - process.kill
      - worker_threads
      - zlib

  zone.js:
    base: chromium
    preload: ./node_modules/zone.js/fesm2015/zone.js
    version_command: [node, ./version.cjs, zone.js]

  core-js:
    base: node
    host: ecmascript
    preload: ./core-js.cjs
    version_command: [node, ./version.cjs, core-js]

  workerd:
    command: [node, ./workerd/run.cjs]
    host: wintertc
    version_command: [node, ./version.cjs, workerd]

  # It is no npm package. Put `qjs` on PATH, from conda-forge's `quickjs` for instance.
  quickjs:
    command: [qjs]
    host: ecmascript
    version_command: [sh, -c, "qjs --help | sed -n 's/^QuickJS.* version //p'"]
