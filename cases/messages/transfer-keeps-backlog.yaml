title: A transferred port takes its waiting messages along, in order
rules: [message-order]
source: |
  const { port1, port2 } = new MessageChannel();
  onmessage = ({ ports: [port] }) => {
    console.log('port arrives');
    port.onmessage = ({ data }) => console.log(data);
  };
  port2.postMessage('before transfer');
  postMessage('', '*', [port1]);
  port2.postMessage('after transfer');
expect:
  browser: [port arrives, before transfer, after transfer]
