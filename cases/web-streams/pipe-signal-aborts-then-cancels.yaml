title: A pipe whose signal is aborted aborts the destination, cancels the source, and then rejects
rules: [web-stream-pipes]
source: |
  const source = new ReadableStream({ cancel: () => console.log('cancel') });
  const sink = new WritableStream({ abort: () => console.log('abort') });
  setTimeout(() => source.pipeTo(sink, { signal: AbortSignal.abort() }).catch((error) => console.log(error.name)));
expect:
  browser: [abort, cancel, AbortError]
  node@18+: [abort, cancel, AbortError]
