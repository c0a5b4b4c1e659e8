title: Microtasks run between two frame callbacks
rules: [animation-frames, microtask-checkpoint, await]
notes: See https://github.com/whatwg/html/issues/2637
source: |
  for (const name of ['A', 'B']) {
    requestAnimationFrame(async () => {
      console.log('frame callback ' + name);
      await null;
      console.log('resumed ' + name);
    });
  }
expect:
  browser: [frame callback A, resumed A, frame callback B, resumed B]
