# Test doubles as engines. After `npm ci --prefix doubles`:
#
#   loopcheck run --config doubles/loopcheck.yaml --engine jsdom
engines:
  jsdom:
    command: [node, ./jsdom.cjs, "{page}"]
    host: browser
    version_command: [node, ./version.cjs, jsdom]
    modules: false
    lacks:
      - BroadcastChannel
      - IntersectionObserver
      - MessageChannel
      - ResizeObserver
      - fetch
      - onrejectionhandled
      - onunhandledrejection
      - rejectionhandled
      - requestIdleCallback
      - scheduler
      - structuredClone
      - unhandledrejection

  happy-dom:
    command: [node, ./happy-dom.mjs, "{page}"]
    host: browser
    version_command: [node, ./version.cjs, happy-dom]
    lacks:
      - BroadcastChannel
      - MessageChannel
      - onrejectionhandled
      - onunhandledrejection
      - rejectionhandled
      - reportError
      - requestIdleCallback
      - scheduler
      - structuredClone
      - unhandledrejection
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
      - fs
