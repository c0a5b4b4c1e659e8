title: Reading geometry after each write costs a layout each time
rules: [forced-layout]
html: |
  <div style="width: 10px"></div>
watch: {layout: true}
source: |
  const box = document.querySelector('div');
  for (const width of [20, 30, 40]) {
    box.style.width = width + 'px';
    console.log(`width ${box.offsetWidth}`);
  }
expect:
  browser: ['[layout]', width 20, '[layout]', width 30, '[layout]', width 40]
