title: A zero timer races an immediate in the main module
rules: [loop-phases]
notes: >-
  Discussed in https://github.com/nodejs/help/issues/392
source: |
  setTimeout(console.log, 0, 'timer');
  setImmediate(console.log, 'immediate');
expect:
  node:
    any_of:
      - [timer, immediate]
      - [immediate, timer]
