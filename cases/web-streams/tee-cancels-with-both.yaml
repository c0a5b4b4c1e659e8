title: Cancelling one branch of a tee waits until the other is cancelled too
rules: [web-stream-reads]
source: |
  const [left, right] = new ReadableStream({ cancel: () => console.log('source cancelled') }).tee();
  left.cancel().then(() => console.log('left settled'));
  setTimeout(() => {
    console.log('cancelling right');
    right.cancel();
  });
expect:
  browser: [cancelling right, source cancelled, left settled]
  node@18+: [cancelling right, source cancelled, left settled]
