title: Short timeouts wait for their whole delay too
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay]
source: |
  let early = 0;
  function wait(left) {
    const start = Date.now();
    setTimeout(() => {
      if (Date.now() - start < 6) early += 1;
      if (left > 1) wait(left - 1);
      else console.log(early ? 'early' : 'waited');
    }, 9);
  }
  wait(8);
expect:
  browser: [waited]
  node: [waited]
