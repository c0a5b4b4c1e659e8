title: An error in the source aborts the destination before the pipe rejects
rules: [web-stream-pipes]
source: |
  const source = new ReadableStream({ pull: (controller) => controller.error(new Error('boom')) });
  const sink = new WritableStream({
    async abort(reason) {
      await new Promise((resolve) => setTimeout(resolve));
      console.log(`aborted by ${reason.message}`);
    },
  });
  source.pipeTo(sink).catch(() => console.log('pipe rejected'));
expect:
  browser: [aborted by boom, pipe rejected]
  node@18+: [aborted by boom, pipe rejected]
