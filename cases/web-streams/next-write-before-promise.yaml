title: The sink gets the next chunk before the last write's promise is heard of
rules: [web-stream-writes]
source: |
  const writer = new WritableStream({
    write(chunk) {
      console.log(`write ${chunk}`);
      return new Promise((resolve) => setTimeout(resolve));
    },
  }).getWriter();
  for (const chunk of 'ab') writer.write(chunk).then(() => console.log(`written ${chunk}`));
expect:
  browser: [write a, write b, written a, written b]
  node@18+: [write a, write b, written a, written b]
