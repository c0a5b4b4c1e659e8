title: An abort destroys the stream inside the call, and its error comes later
rules: [stream-destroy]
source: |
  const { Readable, addAbortSignal } = require('node:stream');
  const controller = new AbortController();
  const source = addAbortSignal(controller.signal, new Readable({ read() {} }));
  source.on('error', (error) => console.log(error.name));
  source.on('close', () => console.log('close'));
  controller.abort();
  console.log('destroyed', source.destroyed);
expect:
  node@18+: [destroyed true, AbortError, close]
