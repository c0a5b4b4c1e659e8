title: events.on hands over its buffered events before it reports an abort
rules: [event-emitter, abort-signals]
basis: internal
source: |
  const { EventEmitter, on } = require('events');
  const emitter = new EventEmitter();
  const controller = new AbortController();
  const events = on(emitter, 'data', { signal: controller.signal });
  emitter.emit('data', 'before abort');
  controller.abort();
  emitter.emit('data', 'after abort');
  (async () => {
    for await (const [text] of events) console.log(text);
  })().catch((error) => console.log(error.name));
expect:
  node@18+: [before abort, AbortError]
