title: A read in a frame callback forces a layout, and one in a resize observer does not
rules: [forced-layout, resize-observers]
notes: The frame's own layout comes between the two.
html: |
  <div style="width: 10px; height: 10px"></div>
watch: {layout: true}
source: |
  const box = document.querySelector('div');
  requestAnimationFrame(() => { box.style.width = '20px'; });
  requestAnimationFrame(() => {
    console.log(`frame callback ${box.offsetWidth}`);
    box.style.width = '30px';
  });
  new ResizeObserver(() => console.log(`observer ${box.offsetWidth}`)).observe(box);
expect:
  browser: ['[layout]', frame callback 20, observer 30]
