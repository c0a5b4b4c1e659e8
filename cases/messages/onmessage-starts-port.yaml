title: Setting onmessage starts a port, and delivers its backlog to every listener
rules: [message-order, event-dispatch]
source: |
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener('message', () => console.log('listener'));
  port2.postMessage('');
  setTimeout(() => {
    port1.onmessage = () => console.log('handler');
    console.log('assigned');
  }, 20);
expect:
  browser: [assigned, listener, handler]
