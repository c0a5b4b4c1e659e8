title: A read in a later task forces a layout only if no frame came first
rules: [forced-layout, rendering-order]
html: |
  <div style="width: 10px"></div>
watch: {layout: true}
source: |
  const box = document.querySelector('div');
  box.style.width = '20px';
  setTimeout(() => console.log(`width ${box.offsetWidth}`));
expect:
  browser:
    any_of:
      - ['[layout]', width 20]
      - [width 20]
