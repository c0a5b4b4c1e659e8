title: A broadcast reaches the other channels oldest first, with microtasks between
rules: [message-order, microtask-checkpoint]
source: |
  const channels = ['A', 'sender', 'B'].map((name) => {
    const channel = new BroadcastChannel('oldest');
    channel.onmessage = () => {
      console.log('channel ' + name);
      queueMicrotask(() => console.log('microtask ' + name));
    };
    return channel;
  });
  channels[1].postMessage('');
  queueMicrotask(() => console.log('posted'));
expect:
  browser: [posted, channel A, microtask A, channel B, microtask B]
