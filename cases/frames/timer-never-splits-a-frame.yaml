title: A zero timer runs before or after a frame, never inside it
rules: [rendering-order, animation-frames, task-sources]
source: |
  requestAnimationFrame(() => console.log('callback A'));
  setTimeout(() => console.log('timer'));
  requestAnimationFrame(() => console.log('callback B'));
expect:
  browser:
    any_of:
      - [timer, callback A, callback B]
      - [callback A, callback B, timer]
