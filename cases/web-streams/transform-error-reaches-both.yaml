title: An exception in transform rejects the waiting read before the write
rules: [web-stream-pipes]
source: |
  const { readable, writable } = new TransformStream({
    transform() {
      throw new Error('boom');
    },
  });
  writable.getWriter().write('a').catch(() => console.log('write rejected'));
  readable.getReader().read().catch(() => console.log('read rejected'));
expect:
  browser: [read rejected, write rejected]
  node@18+: [read rejected, write rejected]
