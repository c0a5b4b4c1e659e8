title: An await of a timer resumes in the drain between two overdue timers
rules: [await, timer-drain]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  (async () => {
    await new Promise((resolve) => setTimeout(resolve, 0));
    console.log('resumed');
  })();
  setTimeout(() => console.log('next timer'), 0);
  spin(5);
expect:
  node@18+: [resumed, next timer]
