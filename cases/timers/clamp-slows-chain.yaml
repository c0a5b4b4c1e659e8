title: Forty nested zero timers take longer than a 60 ms timer
rules: [timer-nesting]
notes: The last 34 wait 4 ms each.
source: |
  setTimeout(() => console.log('60 ms timer'), 60);
  function call(n) {
    if (n <= 40) setTimeout(() => call(n + 1));
    else console.log('chain ends');
  }
  call(1);
expect:
  browser: [60 ms timer, chain ends]
