title: One broadcast reaches every channel before the next reaches any
rules: [message-order, task-sources]
source: |
  const channels = ['A', 'B'].map((name) => {
    const channel = new BroadcastChannel('overtake');
    channel.onmessage = ({ data }) => console.log(name + data);
    return channel;
  });
  const sender = new BroadcastChannel('overtake');
  sender.postMessage(1);
  sender.postMessage(2);
expect:
  browser: [A1, B1, A2, B2]
