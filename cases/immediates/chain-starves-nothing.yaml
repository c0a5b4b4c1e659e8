title: A chain of immediates lets a timer in as soon as it is due
rules: [immediates, loop-phases]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  function link(n) {
    console.log('link ' + n);
    if (n === 2) { setTimeout(() => console.log('timer'), 1); spin(5); }
    if (n < 4) setImmediate(link, n + 1);
  }
  setImmediate(link, 1);
expect:
  node: [link 1, link 2, timer, link 3, link 4]
