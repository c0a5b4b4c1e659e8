title: Two animation loops advance in step
rules: [animation-frames, await]
source: |
  const frame = () => new Promise(requestAnimationFrame);
  (async () => {
    for (const n of [1, 2, 3]) {
      await frame();
      console.log('await ' + n);
    }
  })();
  function step(n) {
    console.log('callback ' + n);
    if (n < 3) requestAnimationFrame(() => step(n + 1));
  }
  requestAnimationFrame(() => step(1));
expect:
  browser: [await 1, callback 1, await 2, callback 2, await 3, callback 3]
