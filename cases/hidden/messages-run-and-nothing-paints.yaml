title: A hidden page delivers messages, but paints nothing and calls no resize observer
rules: [hidden-pages, paint, resize-observers]
html: |
  <p style="width: 90px; height: 20px">start</p>
hidden: true
watch: {paint: p}
source: |
  const label = document.querySelector('p');
  const observer = new ResizeObserver(() => console.log('resize'));
  observer.observe(label);
  label.textContent = 'changed';
  onmessage = () => console.log('message');
  postMessage('', '*');
expect:
  browser: [message]
