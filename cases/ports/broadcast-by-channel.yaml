title: Broadcasts are delivered channel by channel, not message by message
rules: [port-delivery]
notes: >-
  Discussed in https://github.com/denoland/deno/pull/32036
source: |
  const [sender, left, right] = [0, 1, 2].map(() => new BroadcastChannel('ordering'));
  left.onmessage = (e) => console.log('left ' + e.data);
  right.onmessage = (e) => console.log('right ' + e.data);
  sender.postMessage('1');
  sender.postMessage('2');
  setTimeout(() => [sender, left, right].forEach((c) => c.close()), 50);
expect:
  node@18+: [left 1, left 2, right 1, right 2]
web_standard: [left 1, right 1, left 2, right 2]
