title: A port closed in its listener still receives what that listener posts to it
rules: [port-delivery, close-callbacks]
notes: The port leaves its twin only in the close phase, and the batch takes in new arrivals.
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    console.log(data);
    if (data === 'second') return;
    port1.close();
    port2.postMessage('second');
  };
  port2.postMessage('first');
expect:
  node@18+: [first, second]
web_standard: [first]
