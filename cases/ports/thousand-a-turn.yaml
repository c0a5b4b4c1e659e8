title: A chain of messages yields to an immediate after exactly 1,000
rules: [port-delivery]
notes: >-
  Discussed in https://github.com/nodejs/node/pull/29315
source: |
  // How many self-posted messages are delivered before an immediate gets a turn?
  const { port1, port2 } = new (require('worker_threads').MessageChannel)();
  let seen = 0;
  port1.on('message', () => {
    if (++seen === 1) setImmediate(() => console.log('immediate after ' + seen + ' messages'));
    if (seen < 2500) return port2.postMessage(0);
    console.log('chain done');
    port1.close();
    setTimeout(() => process.exit(0), 10);
  });
  port2.postMessage(0);
expect:
  node@18+:
    log: [immediate after 1000 messages, chain done]
    end: exit
