title: Dependent signals fire in the order of their creation, however they are nested
rules: [abort-signals]
notes: >-
  Node 24 links a dependant to its source only when it gets a listener, and so goes by that order.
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
web_standard: [first, nested, last, abort returned]
