title: The sink's signal fires inside the call of abort, before its abort method
rules: [web-stream-writes]
source: |
  const stream = new WritableStream({
    start: (controller) => controller.signal.addEventListener('abort', () => console.log('signal')),
    abort: () => console.log('sink abort'),
  });
  stream.abort();
  console.log('abort returned');
expect:
  browser: [signal, abort returned, sink abort]
  node@18+: [signal, abort returned, sink abort]
