title: An event that does not bubble is still captured
rules: [event-dispatch]
html: <div><p>Text</p></div>
source: |
  const parent = document.querySelector('div');
  const child = document.querySelector('p');
  parent.addEventListener('ping', () => console.log('parent bubble'));
  parent.addEventListener('ping', () => console.log('parent capture'), { capture: true });
  child.addEventListener('ping', (event) => console.log('target ' + event.detail));
  child.dispatchEvent(new CustomEvent('ping', { detail: 7 }));
expect:
  browser: [parent capture, target 7]
