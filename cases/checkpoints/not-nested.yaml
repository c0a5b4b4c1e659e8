title: An event dispatched from a microtask starts no checkpoint of its own
rules: [microtask-checkpoint, event-dispatch]
source: |
  const target = new EventTarget();
  target.addEventListener('ping', () => {
    console.log('listener');
    queueMicrotask(() => console.log('queued by listener'));
  });
  queueMicrotask(() => {
    target.dispatchEvent(new Event('ping'));
    console.log('dispatched');
  });
  queueMicrotask(() => console.log('second microtask'));
expect:
  browser: [listener, dispatched, second microtask, queued by listener]
