title: A message does not wait for a timer that is not yet due
rules: [task-sources, timer-order]
source: |
  setTimeout(() => console.log('timer'), 60);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.log('message');
  port2.postMessage('');
expect:
  browser: [message, timer]
