title: Endless microtasks starve timers, messages and frames
rules: [microtask-checkpoint, rendering-order]
source: |
  setTimeout(() => console.log('timer'));
  requestAnimationFrame(() => console.log('frame'));
  onmessage = () => console.log('message');
  postMessage('', '*');
  const spin = () => queueMicrotask(spin);
  queueMicrotask(() => console.log('spinning'));
  spin();
expect:
  browser:
    log: [spinning]
    end: starved
