title: A timer that became overdue inside a timer runs after exactly one turn
rules: [timer-rearm, loop-phases]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    setTimeout(() => console.log('timer'), 2);
    setImmediate(() => {
      console.log('turn 1');
      setImmediate(() => console.log('turn 2'));
    });
    spin(8);
  }, 1);
expect:
  node: [turn 1, timer, turn 2]
