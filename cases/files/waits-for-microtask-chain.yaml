title: A finished file request waits for the whole of a long promise chain
rules: [thread-pool, tick-drain]
source: |
  require('fs').stat(__filename, () => console.log('stat'));
  let chain = Promise.resolve();
  for (let link = 0; link < 20; link++) chain = chain.then(() => {});
  chain.then(() => console.log('end of chain'));
  for (const end = Date.now() + 10; Date.now() < end; );
expect:
  node: [end of chain, stat]
