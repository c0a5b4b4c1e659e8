title: A failed write rejects itself, the writes behind it, and then closed
rules: [web-stream-writes]
source: |
  const writer = new WritableStream({ write: () => Promise.reject(new Error('boom')) }).getWriter();
  writer.closed.catch(() => console.log('closed'));
  for (const chunk of 'ab') writer.write(chunk).catch(() => console.log(chunk));
expect:
  browser: [a, b, closed]
  node@18+: [a, b, closed]
