title: A channel opened after a broadcast was posted does not get it
rules: [message-order]
source: |
  const sender = new BroadcastChannel('newcomer');
  sender.postMessage('early');
  const receiver = new BroadcastChannel('newcomer');
  receiver.onmessage = ({ data }) => console.log(data);
  sender.postMessage('late');
expect:
  browser: [late]
