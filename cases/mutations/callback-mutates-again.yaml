title: A mutation inside the callback queues a new microtask, one step later
rules: [mutation-observers, promise-jobs]
source: |
  const text = document.createTextNode('0');
  new MutationObserver(() => {
    console.log('observer ' + text.data);
    if (text.data === '1') text.data = '2';
  }).observe(text, { characterData: true });
  text.data = '1';
  Promise.resolve().then(() => console.log('step 1')).then(() => console.log('step 2'));
expect:
  browser: [observer 1, step 1, observer 2, step 2]
