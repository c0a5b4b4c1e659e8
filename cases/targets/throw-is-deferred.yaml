title: A listener's exception is reported only after dispatch has returned
rules: [event-target, uncaught-exceptions]
notes: >-
  Discussed in https://github.com/nodejs/node/issues/46852
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  const target = new EventTarget();
  target.addEventListener('go', () => { console.log('listener 1'); throw new Error('boom'); });
  target.addEventListener('go', () => console.log('listener 2'));
  target.dispatchEvent(new Event('go'));
  console.log('dispatch returned');
expect:
  node@18+: [listener 1, listener 2, dispatch returned, uncaught]
web_standard: [listener 1, uncaught, listener 2, dispatch returned]
