// Node's first `console.log` takes milliseconds, so a timer set before it always wins its race.
// This pays that cost ahead of the program. It prints nothing and queues nothing.
const { stdout } = process;
stdout.write = () => true;
console.log('%s', 'warm');
Reflect.deleteProperty(stdout, 'write');
require('fs').writeSync(1, Buffer.alloc(0));
