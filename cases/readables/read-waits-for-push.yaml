title: The read method is not called again until it has pushed
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  let calls = 0;
  const source = new Readable({
    read() {
      console.log(`read ${++calls}`);
      const chunk = calls < 2 ? 'a' : null;
      setImmediate(() => {
        console.log(`pushing ${chunk}`);
        this.push(chunk);
      });
    },
  });
  source.resume();
  source.read();
  source.read();
expect:
  node@18+: [read 1, pushing a, read 2, pushing null]
