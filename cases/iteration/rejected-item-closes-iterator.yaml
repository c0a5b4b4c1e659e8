title: A rejected item closes the plain generator that gave it, before the loop throws
rules: [async-iteration]
notes: >-
  The standard added this in 2025. Older versions of Node leave the generator open.
source: |
  function* items() {
    try { yield Promise.reject(); } finally { console.log('closed'); }
  }
  (async () => {
    for await (const item of items());
  })().catch(() => console.log('caught'));
expect:
  node@24+: [closed, caught]
  node@18+: [caught]
