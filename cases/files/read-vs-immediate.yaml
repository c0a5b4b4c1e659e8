title: Only from Node 26 can readFile beat the first immediate
rules: [thread-pool]
basis: internal
notes: >-
  Discussed in https://github.com/oven-sh/bun/issues/8972
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs').readFile(__filename, () => console.log('file read'));
  setImmediate(() => console.log('immediate'));
  spin(20);
expect:
  node: [immediate, file read]
  node@26: [file read, immediate]
  node@26.0-26.7: [immediate, file read]
