title: A broadcast races a port message and a timer
rules: [task-sources, message-order]
source: |
  const receiver = new BroadcastChannel('races');
  receiver.onmessage = () => {
    console.log('broadcast');
    receiver.close();
  };
  new BroadcastChannel('races').postMessage('');
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.log('port');
  port2.postMessage('');
  setTimeout(() => console.log('timer'));
expect:
  browser:
    any_of:
      - [broadcast, port, timer]
      - [broadcast, timer, port]
      - [timer, broadcast, port]
      - [port, broadcast, timer]
      - [port, timer, broadcast]
      - [timer, port, broadcast]
