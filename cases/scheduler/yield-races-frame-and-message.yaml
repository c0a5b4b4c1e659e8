title: scheduler.yield() takes a task, which races a frame and a message
rules: [scheduler-priority, task-sources]
source: |
  scheduler.yield().then(() => console.log('continuation'));
  requestAnimationFrame(() => console.log('frame'));
  onmessage = () => console.log('message');
  postMessage('', '*');
  Promise.resolve().then().then().then(() => console.log('microtask'));
expect:
  browser:
    any_of:
      - [microtask, continuation, frame, message]
      - [microtask, continuation, message, frame]
      - [microtask, message, continuation, frame]
      - [microtask, frame, continuation, message]
      - [microtask, frame, message, continuation]
      - [microtask, message, frame, continuation]
