title: Releasing a reader rejects its closed promise, and then its waiting reads
rules: [web-stream-reads]
source: |
  const reader = new ReadableStream().getReader();
  reader.read().catch((error) => console.log(`read ${error.name}`));
  reader.closed.catch((error) => console.log(`closed ${error.name}`));
  reader.releaseLock();
expect:
  browser: [closed TypeError, read TypeError]
  node@18+: [closed TypeError, read TypeError]
