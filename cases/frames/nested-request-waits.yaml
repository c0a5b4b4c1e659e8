title: A request made during a frame waits for the next, so a task may come first
rules: [animation-frames, rendering-order]
source: |
  onmessage = () => console.log('message');
  requestAnimationFrame(() => {
    console.log('A');
    requestAnimationFrame(() => console.log('next frame'));
    postMessage('', '*');
  });
  requestAnimationFrame(() => console.log('B'));
expect:
  browser:
    any_of:
      - [A, B, message, next frame]
      - [A, B, next frame, message]
