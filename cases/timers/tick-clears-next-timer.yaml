title: A tick can still clear the timer that was picked to run next
rules: [timer-drain, timer-handles]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => process.nextTick(() => clearTimeout(second)), 1);
  const second = setTimeout(() => console.log('second'), 1);
  setTimeout(() => console.log('third'), 1);
  spin(5);
expect:
  node: [third]
  node@10: [second, third]
