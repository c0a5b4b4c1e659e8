title: A pipe writes every chunk, closes the destination, and then fulfils
rules: [web-stream-pipes]
source: |
  const source = new ReadableStream({
    start(controller) {
      for (const chunk of 'ab') controller.enqueue(chunk);
      controller.close();
    },
  });
  const sink = new WritableStream({ write: (chunk) => console.log(`write ${chunk}`), close: () => console.log('close') });
  source.pipeTo(sink).then(() => console.log('locked', source.locked));
  console.log('locked', source.locked);
expect:
  browser: [locked true, write a, write b, close, locked false]
  node@18+: [locked true, write a, write b, close, locked false]
