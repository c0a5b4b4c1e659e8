title: events.on buffers events, and hands over one in each microtask
rules: [event-emitter, async-iteration]
basis: internal
source: |
  const { EventEmitter, on } = require('events');
  const emitter = new EventEmitter();
  (async () => {
    for await (const [letter] of on(emitter, 'data')) {
      console.log(letter);
      if (letter === 'b') break;
    }
    console.log('loop ends');
  })();
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  emitter.emit('data', 'a');
  emitter.emit('data', 'b');
expect:
  node@18+: [step 1, a, step 2, b, step 3, loop ends, step 4]
