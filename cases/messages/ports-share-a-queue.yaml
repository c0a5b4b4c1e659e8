title: Messages to different ports arrive in the order posted
rules: [message-order, task-sources]
notes: Ports that were never transferred share one task source.
source: |
  const [a, b] = [new MessageChannel(), new MessageChannel()];
  a.port1.onmessage = b.port1.onmessage = ({ data }) => console.log(data);
  b.port2.postMessage('b1');
  a.port2.postMessage('a1');
  b.port2.postMessage('b2');
  a.port2.postMessage('a2');
expect:
  browser: [b1, a1, b2, a2]
