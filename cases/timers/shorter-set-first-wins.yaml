title: Timers set in order of growing delay keep that order
rules: [timer-clock, timer-lists]
source: |
  for (const delay of [1, 2, 3, 4]) setTimeout(() => console.log(delay + ' ms'), delay);
expect:
  node: ['1 ms', '2 ms', '3 ms', '4 ms']
