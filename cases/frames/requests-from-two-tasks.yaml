title: Requests from two tasks may share a frame, or get one each
rules: [animation-frames, rendering-order]
source: |
  for (const name of ['A', 'B']) {
    setTimeout(() => {
      console.log('timer ' + name);
      requestAnimationFrame(() => console.log('frame ' + name));
    });
  }
expect:
  browser:
    any_of:
      - [timer A, frame A, timer B, frame B]
      - [timer A, timer B, frame A, frame B]
