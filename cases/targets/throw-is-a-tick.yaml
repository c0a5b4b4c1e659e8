title: A listener's exception is thrown again between the ticks queued before and after it
rules: [event-target, tick-drain]
source: |
  const target = new EventTarget();
  target.addEventListener('go', () => { throw new Error(); });
  process.on('exit', () => console.log('exit'));
  process.nextTick(() => console.log('tick before'));
  target.dispatchEvent(new Event('go'));
  process.nextTick(() => console.log('tick after'));
expect:
  node@18+:
    log: [tick before, exit]
    end: exit
    code: 1
web_standard: {log: [exit], end: exit, code: 1}
