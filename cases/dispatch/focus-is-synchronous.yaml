title: focus() fires blur and focus before it returns
rules: [event-dispatch]
html: <input id="a"><input id="b">
input:
  - click: '#a'
source: |
  const a = document.getElementById('a');
  const b = document.getElementById('b');
  a.addEventListener('click', () => {
    a.addEventListener('blur', () => console.log('blur'), { once: true });
    b.addEventListener('focus', () => console.log('focus'), { once: true });
    queueMicrotask(() => console.log('microtask'));
    b.focus();
    console.log('returned');
  });
expect:
  browser: [blur, focus, returned, microtask]
