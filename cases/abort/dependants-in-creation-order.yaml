title: Dependent signals fire in the order of their creation, however they are nested
rules: [abort-signals]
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
