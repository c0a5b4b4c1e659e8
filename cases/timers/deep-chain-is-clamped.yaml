title: Deep in a timer chain, delays under 4 ms are all equal
rules: [timer-nesting, timer-order]
notes: Each becomes 4 ms, so the timers run in the order set.
source: |
  function nest(depth) {
    if (depth < 12) return setTimeout(() => nest(depth + 1));
    for (const delay of [4, 3, 0]) setTimeout(() => console.log('delay ' + delay), delay);
  }
  nest(0);
expect:
  browser: [delay 4, delay 3, delay 0]
