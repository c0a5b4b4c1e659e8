title: Moving a node records its removal, then its insertion
rules: [mutation-observers]
html: <main><ul id="from"><li>Item</li></ul><ul id="to"></ul></main>
source: |
  new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      console.log((addedNodes.length ? 'added: ' : 'removed: ') + target.id);
    }
  }).observe(document.querySelector('main'), { childList: true, subtree: true });
  document.querySelector('#to').appendChild(document.querySelector('li'));
  console.log('moved');
expect:
  browser: [moved, 'removed: from', 'added: to']
