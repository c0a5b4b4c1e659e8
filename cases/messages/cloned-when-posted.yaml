title: A message is copied during postMessage, not on delivery
rules: [message-order]
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => console.log('received ' + data.count);
  let count = 1;
  port2.postMessage({
    get count() {
      console.log('copied');
      return count;
    },
  });
  count = 2;
  console.log('posted');
expect:
  browser: [copied, posted, received 1]
