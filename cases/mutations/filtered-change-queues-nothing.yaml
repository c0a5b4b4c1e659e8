title: A change that no observer wants takes no place in the microtask queue
rules: [mutation-observers]
source: |
  const node = document.createElement('div');
  new MutationObserver(() => console.log('observer')).observe(node, { attributeFilter: ['title'] });
  node.setAttribute('lang', 'en');
  queueMicrotask(() => console.log('microtask'));
  node.setAttribute('title', 'hello');
expect:
  browser: [microtask, observer]
