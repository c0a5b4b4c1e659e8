title: A channel closed while a broadcast is on its way does not get it
rules: [message-order]
source: |
  const channels = ['A', 'B', 'C'].map((name) => {
    const channel = new BroadcastChannel('closed');
    channel.onmessage = () => {
      console.log('channel ' + name);
      channels[1].close();
    };
    return channel;
  });
  new BroadcastChannel('closed').postMessage('');
expect:
  browser: [channel A, channel C]
