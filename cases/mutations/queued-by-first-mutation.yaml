title: An observer's microtask takes its place at the first mutation, and later ones share it
rules: [mutation-observers, promise-jobs]
source: |
  const node = document.createElement('div');
  new MutationObserver((records) => console.log('records: ' + records.length))
    .observe(node, { attributes: true });
  queueMicrotask(() => console.log('before'));
  node.setAttribute('title', 'one');
  queueMicrotask(() => console.log('between'));
  node.setAttribute('title', 'two');
  console.log('script');
expect:
  browser: [script, before, 'records: 2', between]
