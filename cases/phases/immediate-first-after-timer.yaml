title: Inside a timer an immediate beats even an overdue new timer
rules: [loop-phases, timer-lists]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    setTimeout(() => console.log('timer'), 1);
    setImmediate(() => console.log('immediate'));
    spin(5);
  }, 1);
expect:
  node: [immediate, timer]
