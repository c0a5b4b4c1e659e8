title: takeRecords empties the records, and leaves the microtask in its place
rules: [mutation-observers]
source: |
  const node = document.createElement('div');
  const observer = new MutationObserver(([record]) => console.log('observer: ' + record.attributeName));
  observer.observe(node, { attributes: true });
  node.id = 'taken';
  console.log('taken: ' + observer.takeRecords().length);
  queueMicrotask(() => console.log('microtask'));
  node.className = 'kept';
expect:
  browser: ['taken: 1', 'observer: class', microtask]
