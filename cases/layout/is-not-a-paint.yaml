title: A forced layout paints nothing, and does not wait for microtasks
rules: [forced-layout, paint]
html: |
  <p style="width: 90px">start</p>
watch: {paint: p, layout: true}
source: |
  const label = document.querySelector('p');
  queueMicrotask(() => {
    console.log('microtask');
    label.textContent = 'shown';
  });
  label.textContent = 'measured';
  console.log(`width ${label.offsetWidth}`);
expect:
  browser: ['[layout]', width 90, microtask, '[paint] shown']
