title: Dependent signals fire in the order of their creation, however they are nested
rules: [abort-signals]
notes: >-
  Node 24.16 to 24.21 and 26.1 to 26.9 link a dependant to its source only when it gets a listener,
  and so go by that order. `AbortSignal.any` came in 20.3.
source: |
  const controller = new AbortController();
  const first = AbortSignal.any([controller.signal]);
  const nested = AbortSignal.any([first]);
  const last = AbortSignal.any([controller.signal]);
  last.onabort = () => console.log('last');
  nested.onabort = () => console.log('nested');
  first.onabort = () => console.log('first');
  controller.abort();
  console.log('abort returned');
expect:
  browser: [first, nested, last, abort returned]
  node@18+: [first, nested, last, abort returned]
  node@24: [last, nested, first, abort returned]
  node@20.0-20.2:
    log: []
    end: exit
    code: 1
  node@24.0-24.15: [first, nested, last, abort returned]
  node@24.22-24.x: [first, nested, last, abort returned]
  node@26.1-26.9: [last, nested, first, abort returned]
web_standard: [first, nested, last, abort returned]
