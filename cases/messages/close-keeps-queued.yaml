title: Closing a port does not drop the messages already in its queue
rules: [message-order]
notes: Closing only parts the port from its twin.
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    console.log(data);
    port1.close();
  };
  port2.postMessage('first');
  port2.postMessage('second');
expect:
  browser: [first, second]
