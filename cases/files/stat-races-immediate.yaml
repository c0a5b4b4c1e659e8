title: A stat takes one trip, so it races the first immediate
rules: [thread-pool, loop-phases]
source: |
  require('fs').stat(__filename, () => console.log('stat'));
  setImmediate(() => console.log('immediate'));
expect:
  node:
    any_of:
      - [stat, immediate]
      - [immediate, stat]
