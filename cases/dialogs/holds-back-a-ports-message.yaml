title: A port's message waits until the dialog has closed and the script has ended
rules: [dialogs, message-order]
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.log('message');
  port2.postMessage(null);
  alert('Wait');
  console.log('closed');
expect:
  browser: ['[alert] Wait', closed, message]
