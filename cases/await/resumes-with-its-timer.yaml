title: A function that awaits a timer resumes before the next timer
rules: [await]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  (async () => {
    await new Promise((resolve) => setTimeout(resolve, 0));
    console.log('resumed');
  })();
  setTimeout(() => console.log('next timer'), 0);
  spin(5);
expect: [resumed, next timer]
