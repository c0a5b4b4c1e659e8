title: A broadcast races the load event and an idle callback
rules: [message-order, task-sources, idle-callbacks]
notes: >-
  HTML queues it at once, on the same source as load. Every engine sends it through another process
  first.
source: |
  const receiver = new BroadcastChannel('load');
  receiver.onmessage = () => console.log('broadcast');
  new BroadcastChannel('load').postMessage('');
  addEventListener('load', () => {
    console.log('load');
    requestIdleCallback(() => console.log('idle'));
  });
expect:
  browser:
    any_of:
      - [broadcast, load, idle]
      - [load, broadcast, idle]
      - [load, idle, broadcast]
