title: Before Node 26 resolving a promise twice emits multipleResolves from a tick
rules: [tick-drain, promise-resolution]
basis: internal
source: |
  process.on('multipleResolves', (type) => console.log('second ' + type));
  new Promise((resolve) => { resolve(); resolve(); }).then(() => console.log('fulfilled'));
expect:
  node: [second resolve, fulfilled]
  node@26: [fulfilled]
