title: An event is captured down the tree, then bubbles up
rules: [event-dispatch]
html: <div id="outer"><button id="inner">Go</button></div>
source: |
  const targets = {
    window,
    document,
    outer: document.querySelector('#outer'),
    inner: document.querySelector('#inner'),
  };
  for (const [name, target] of Object.entries(targets)) {
    target.addEventListener('click', () => console.log('bubble ' + name));
    target.addEventListener('click', () => console.log('capture ' + name), true);
  }
  targets.inner.click();
expect:
  browser: |
    capture window
    capture document
    capture outer
    capture inner
    bubble inner
    bubble outer
    bubble document
    bubble window
