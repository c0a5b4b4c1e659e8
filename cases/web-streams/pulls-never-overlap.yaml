title: A second pull waits for the promise of the first
rules: [web-stream-reads]
source: |
  let count = 0;
  new ReadableStream({
    async pull(controller) {
      console.log(`pull ${++count}`);
      controller.enqueue(count);
      await new Promise((resolve) => setTimeout(resolve));
      console.log(`done ${count}`);
    },
  }, { highWaterMark: 2 });
expect:
  browser: [pull 1, done 1, pull 2, done 2]
  node@18+: [pull 1, done 1, pull 2, done 2]
