title: A message waits for the whole of a long promise chain
rules: [port-delivery, tick-drain]
basis: standard
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    console.log('message');
    port1.close();
  };
  port2.postMessage(0);
  let chain = Promise.resolve();
  for (let link = 0; link < 20; link++) chain = chain.then(() => {});
  chain.then(() => console.log('end of chain'));
expect:
  node@18+: [end of chain, message]
