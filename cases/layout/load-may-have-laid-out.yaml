title: A page that is loading may be laid out before its first frame
rules: [forced-layout, script-order]
notes: A browser is free to lay out early, and Chromium does so when the page has loaded.
html: |
  <div style="width: 10px"></div>
watch: {layout: true}
source: |
  const box = document.querySelector('div');
  box.style.width = '20px';
  requestAnimationFrame(() => console.log(`width ${box.offsetWidth}`));
expect:
  browser:
    any_of:
      - ['[layout]', width 20]
      - [width 20]
