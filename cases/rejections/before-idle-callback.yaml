title: An idle callback waits for a rejection event, and a frame need not
rules: [rejection-events, idle-callbacks, rendering-order]
source: |
  addEventListener('unhandledrejection', () => console.log('unhandled'));
  requestIdleCallback(() => console.log('idle'));
  requestAnimationFrame(() => console.log('frame'));
  Promise.reject(new Error('boom'));
expect:
  browser:
    any_of:
      - [unhandled, idle, frame]
      - [unhandled, frame, idle]
      - [frame, unhandled, idle]
