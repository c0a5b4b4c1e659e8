title: Endless microtasks starve a timer
rules: [promise-jobs]
source: |
  setTimeout(() => console.log('timer'), 0);
  function again() { Promise.resolve().then(again); }
  again();
  console.log('script ends');
expect:
  browser:
    log: [script ends]
    end: starved
  node:
    log: [script ends]
    end: starved
