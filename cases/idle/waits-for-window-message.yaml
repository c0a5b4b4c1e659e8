title: An idle callback waits for a window message, and is not told of a timeout
rules: [idle-callbacks, message-order]
source: |
  requestIdleCallback(({ didTimeout }) => console.log('timed out: ' + didTimeout));
  onmessage = () => console.log('message');
  postMessage('', '*');
expect:
  browser: [message, 'timed out: false']
