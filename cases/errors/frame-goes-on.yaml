title: A frame callback's exception does not stop the frame
rules: [error-reporting, animation-frames]
source: |
  addEventListener('error', () => console.log('error'));
  requestAnimationFrame(() => {
    setTimeout(() => console.log('timer'));
    throw new Error('boom');
  });
  requestAnimationFrame(() => console.log('next callback'));
expect:
  browser: [error, next callback, timer]
