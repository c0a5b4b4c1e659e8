title: Microtasks of one timer run before the next timer of the same delay
rules: [promise-jobs, run-to-completion]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    console.log('timer A');
    Promise.resolve().then(() => console.log('A 1')).then(() => console.log('A 2'));
  }, 0);
  setTimeout(() => console.log('timer B'), 0);
  spin(5);
expect:
  browser: [timer A, A 1, A 2, timer B]
  node: [timer A, A 1, A 2, timer B]
  node@10: [timer A, timer B, A 1, A 2]
web_standard: [timer A, A 1, A 2, timer B]
