title: Closing the sending port loses only the messages posted afterwards
rules: [message-order]
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => console.log(data);
  port2.postMessage('before close');
  port2.close();
  port2.postMessage('after close');
expect:
  browser: [before close]
