title: A port with only a listener holds its messages until start()
rules: [message-order]
source: |
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener('message', ({ data }) => console.log(data));
  port2.postMessage('held');
  setTimeout(() => {
    port2.postMessage('fresh');
    port1.start();
    queueMicrotask(() => console.log('started'));
  }, 20);
expect:
  browser: [started, held, fresh]
