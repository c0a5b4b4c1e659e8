title: A port message lets a frame in, without ensuring one
rules: [task-sources, rendering-order]
source: |
  const { port1, port2 } = new MessageChannel();
  requestAnimationFrame(() => console.log('frame'));
  port1.onmessage = ({ data }) => console.log(data);
  port2.postMessage('message 1');
  port2.postMessage('message 2');
expect:
  browser:
    any_of:
      - [frame, message 1, message 2]
      - [message 1, frame, message 2]
      - [message 1, message 2, frame]
