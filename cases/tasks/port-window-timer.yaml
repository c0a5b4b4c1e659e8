title: A port message, a window message and a zero timer run in any order
rules: [task-sources, message-order]
notes: Three task sources. See https://github.com/whatwg/html/issues/4905
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.log('port message');
  onmessage = () => console.log('window message');
  port2.postMessage(0);
  postMessage(0, '*');
  setTimeout(() => console.log('timer'), 0);
  queueMicrotask(() => console.log('microtask'));
expect:
  browser:
    any_of:
      - [microtask, port message, window message, timer]
      - [microtask, port message, timer, window message]
      - [microtask, timer, port message, window message]
      - [microtask, window message, port message, timer]
      - [microtask, window message, timer, port message]
      - [microtask, timer, window message, port message]
