title: Microtasks run between two messages of one port
rules: [microtask-checkpoint, message-order]
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    console.log('message ' + data);
    queueMicrotask(() => console.log('microtask ' + data));
  };
  port2.postMessage('A');
  port2.postMessage('B');
expect:
  browser: [message A, microtask A, message B, microtask B]
