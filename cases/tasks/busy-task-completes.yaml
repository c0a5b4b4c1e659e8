title: A due timer and a waiting message do not interrupt a busy script
rules: [run-to-completion, task-sources]
source: |
  let ran = 0;
  setTimeout(() => console.log('task ' + ++ran));
  onmessage = () => console.log('task ' + ++ran);
  postMessage('', '*');
  const start = performance.now();
  while (performance.now() - start < 20);
  console.log('tasks so far: ' + ran);
expect:
  browser: ['tasks so far: 0', task 1, task 2]
