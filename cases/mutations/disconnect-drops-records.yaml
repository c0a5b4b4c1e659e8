title: An observer disconnected by an earlier one in its batch is not called
rules: [mutation-observers]
source: |
  const node = document.createElement('div');
  const observers = ['A', 'B', 'C'].map((name) => new MutationObserver(() => {
    console.log('observer ' + name);
    observers[1].disconnect();
  }));
  for (const observer of observers) observer.observe(node, { attributes: true });
  node.style.width = '10px';
expect:
  browser: [observer A, observer C]
