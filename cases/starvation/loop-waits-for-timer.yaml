title: A loop that waits for a timer's flag hangs the page
rules: [run-to-completion]
source: |
  let done = false;
  setTimeout(() => { done = true; });
  console.log('waiting');
  while (!done);
  console.log('done');
expect:
  browser:
    log: [waiting]
    end: hung
