title: A long chain of timers does not starve a frame
rules: [rendering-order, timer-nesting]
notes: The clamp makes the chain last more than 90 ms.
source: |
  requestAnimationFrame(() => console.log('frame'));
  function call(n) {
    if (n <= 30) setTimeout(() => call(n + 1));
    else console.log('chain ends');
  }
  call(1);
expect:
  browser: [frame, chain ends]
