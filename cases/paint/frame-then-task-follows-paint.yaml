title: A task queued by a frame callback runs after that frame's paint
rules: [paint, rendering-order]
html: <p>start</p>
watch: {paint: p}
source: |
  const label = document.querySelector('p');
  const { port1, port2 } = new MessageChannel();
  label.textContent = 'working';
  requestAnimationFrame(() => port2.postMessage(''));
  port1.onmessage = () => {
    console.log('message');
    label.textContent = 'done';
  };
expect:
  browser: ['[paint] working', message, '[paint] done']
