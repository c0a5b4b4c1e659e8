title: A delay counts from the call, however long the callback has been running
notes: A loop that counted from the start of its turn would fire 60 ms early.
rules: [minimum-delay]
source: |
  setTimeout(() => {
    const entered = Date.now();
    while (Date.now() - entered < 60);
    const start = Date.now();
    setTimeout(() => console.log(Date.now() - start >= 97 ? 'waited' : 'early'), 100);
  });
expect:
  browser: [waited]
  node: [waited]
