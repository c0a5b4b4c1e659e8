title: A message task ends a timer chain, so its timers are not clamped
rules: [timer-nesting, task-sources]
notes: Clamped, both delays would be 4 ms and only the first log would be permitted.
source: |
  onmessage = () => {
    setTimeout(() => console.log('delay 3'), 3);
    setTimeout(() => console.log('delay 0'), 0);
  };
  function nest(depth) {
    if (depth < 12) setTimeout(() => nest(depth + 1));
    else postMessage('', '*');
  }
  nest(0);
expect:
  browser:
    any_of:
      - [delay 3, delay 0]
      - [delay 0, delay 3]
