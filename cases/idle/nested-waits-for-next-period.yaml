title: A request made in an idle period waits for the next, and so for a waiting message
rules: [idle-callbacks]
source: |
  onmessage = () => console.log('message');
  requestIdleCallback(() => {
    console.log('outer');
    requestIdleCallback(() => console.log('inner'));
    postMessage('', '*');
  });
expect:
  browser: [outer, message, inner]
