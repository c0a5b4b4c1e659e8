title: Reading geometry after all the writes costs one layout
rules: [forced-layout]
html: <div></div><div></div><div></div>
watch: {layout: true}
source: |
  const boxes = [...document.querySelectorAll('div')];
  boxes.forEach((box, index) => { box.style.height = 10 * (index + 1) + 'px'; });
  console.log('written');
  for (const box of boxes) console.log(`height ${box.getBoundingClientRect().height}`);
expect:
  browser: [written, '[layout]', height 10, height 20, height 30]
