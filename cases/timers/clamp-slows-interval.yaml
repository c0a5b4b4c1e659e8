title: Each turn of a zero interval deepens its nesting, until it is clamped
rules: [timer-nesting, interval-rearm]
source: |
  setTimeout(() => console.log('60 ms timer'), 60);
  let turn = 0;
  const interval = setInterval(() => {
    if (++turn < 40) return;
    clearInterval(interval);
    console.log('turn 40');
  }, 0);
expect:
  browser: [60 ms timer, turn 40]
