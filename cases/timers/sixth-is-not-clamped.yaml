title: The sixth timer of a chain is not clamped
rules: [timer-nesting, timer-order]
notes: >-
  A message task has no nesting level, so its zero timer must wait for the sixth unless that was
  clamped.
source: |
  onmessage = () => setTimeout(() => console.log('set by message'));
  function call(n) {
    if (n < 6) return setTimeout(() => call(n + 1));
    setTimeout(() => console.log('sixth'));
    postMessage('', '*');
  }
  call(1);
expect:
  browser: [sixth, set by message]
