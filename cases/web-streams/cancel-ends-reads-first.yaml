title: Cancelling ends the waiting reads at once, and settles when the source is done
rules: [web-stream-reads]
source: |
  const reader = new ReadableStream({
    async cancel() {
      console.log('cancel');
      await new Promise((resolve) => setTimeout(resolve));
      console.log('source is done');
    },
  }).getReader();
  reader.read().then(({ done }) => console.log('read', done));
  reader.cancel().then(() => console.log('cancelled'));
  console.log('cancel returned');
expect:
  browser: [cancel, cancel returned, read true, source is done, cancelled]
  node@18+: [cancel, cancel returned, read true, source is done, cancelled]
