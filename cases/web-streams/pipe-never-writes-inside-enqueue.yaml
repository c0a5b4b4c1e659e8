title: A chunk that is enqueued into a pipe is not written inside that call
rules: [web-stream-pipes]
notes: >-
  A pipe runs in parallel with the code that feeds it. Before Node 24, a pipe that is waiting writes inside
  the call.
source: |
  let controller;
  const source = new ReadableStream({ start: (given) => void (controller = given) });
  source.pipeTo(new WritableStream({ write: () => console.log('write') }));
  setTimeout(() => {
    controller.enqueue('a');
    console.log('enqueue returned');
    controller.close();
  });
expect:
  browser: [enqueue returned, write]
  node@24+: [enqueue returned, write]
  node@18+: [write, enqueue returned]
  node@24.0-24.14: [write, enqueue returned]
web_standard: [enqueue returned, write]
