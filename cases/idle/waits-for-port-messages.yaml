title: An idle callback waits for a chain of port messages
rules: [idle-callbacks, message-order]
notes: A task is runnable throughout, so no idle period can start.
source: |
  const { port1, port2 } = new MessageChannel();
  requestIdleCallback(() => console.log('idle'));
  port1.onmessage = ({ data }) => {
    console.log('hop ' + data);
    if (data < 3) port2.postMessage(data + 1);
  };
  port2.postMessage(1);
expect:
  browser: [hop 1, hop 2, hop 3, idle]
