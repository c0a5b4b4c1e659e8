title: stopPropagation lets the node's other listeners run, and stopImmediatePropagation does not
rules: [event-dispatch]
html: <div><p>Text</p></div>
source: |
  const child = document.querySelector('p');
  for (const method of ['stopPropagation', 'stopImmediatePropagation']) {
    child.addEventListener(method, (event) => {
      console.log(method);
      event[method]();
    });
    child.addEventListener(method, () => console.log('same node'));
    child.parentNode.addEventListener(method, () => console.log('parent'));
    child.dispatchEvent(new Event(method, { bubbles: true }));
  }
expect:
  browser: [stopPropagation, same node, stopImmediatePropagation]
