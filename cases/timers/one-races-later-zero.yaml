title: A 1 ms timer and a later zero timer run in either order
rules: [timer-order]
notes: >-
  A timer waits only for earlier timers whose delay is no longer. See
  https://github.com/facebookexperimental/Recoil/pull/1943
source: |
  for (const delay of [1, 0]) setTimeout(() => console.log('delay ' + delay), delay);
expect:
  browser:
    any_of:
      - [delay 0, delay 1]
      - [delay 1, delay 0]
