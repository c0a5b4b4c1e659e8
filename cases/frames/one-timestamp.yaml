title: The callbacks of one frame share a timestamp, and the next frame has a later one
rules: [animation-frames]
source: |
  let first;
  requestAnimationFrame((time) => {
    first = time;
    const start = performance.now();
    while (performance.now() - start < 5);
    requestAnimationFrame((next) => console.log('next frame is later: ' + (next > first)));
  });
  requestAnimationFrame((time) => console.log('same frame is equal: ' + (time === first)));
expect:
  browser: ['same frame is equal: true', 'next frame is later: true']
