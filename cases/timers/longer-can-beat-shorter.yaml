title: A 2 ms timer can run before a 1 ms timer set right after it
rules: [timer-clock, timer-lists]
notes: >-
  If a millisecond ends between the calls, the lists expire together and the older goes first.
source: |
  setTimeout(() => console.log('2 ms'), 2);
  setTimeout(() => console.log('1 ms'), 1);
expect:
  node:
    any_of:
      - ['1 ms', '2 ms']
      - ['2 ms', '1 ms']
