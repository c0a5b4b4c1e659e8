title: A byte stream's read is fulfilled when the source responds, not when it pulls
rules: [web-stream-reads]
source: |
  const reader = new ReadableStream({
    type: 'bytes',
    pull(controller) {
      console.log('pull');
      setTimeout(() => {
        controller.byobRequest.respond(1);
        console.log('responded');
      });
    },
  }).getReader({ mode: 'byob' });
  reader.read(new Uint8Array(4)).then(({ value }) => console.log(`read ${value.length}`));
expect:
  browser: [pull, responded, read 1]
  node@18+: [pull, responded, read 1]
