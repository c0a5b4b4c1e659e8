title: A delay of 0 is a delay of 1, so it does not pass an earlier 1 ms timer
rules: [timer-delay, timer-lists]
notes: >-
  Discussed in https://github.com/nodejs/node/issues/46596
source: |
  for (const delay of [1, 0]) setTimeout(() => console.log('delay ' + delay), delay);
expect:
  node: [delay 1, delay 0]
web_standard: [delay 0, delay 1]
