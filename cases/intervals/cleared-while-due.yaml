title: clearInterval cancels a round that is already due in the same pass
rules: [interval-restart, timer-handles]
basis: documented
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    clearInterval(interval);
    console.log('cleared');
  }, 1);
  const interval = setInterval(() => console.log('round'), 1);
  spin(5);
expect:
  node: [cleared]
