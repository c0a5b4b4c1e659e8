title: Reading a size after a change forces a layout
notes: >-
  A browser puts off layout until the next frame, unless a script asks for a size that a change has made stale.
  It must then lay the page out at once. The lab prints a `[layout]` line each time that happens.
html: |
  <div id="a"></div>
  <div id="b"></div>
watch: {layout: true}
source: |
  const a = document.querySelector('#a');
  const b = document.querySelector('#b');
  const read = (box) => console.log(`${box.offsetWidth} px`);

  // Each read follows a change.
  a.style.width = '10px';
  read(a);
  b.style.width = '20px';
  read(b);

  // Both changes come first.
  a.style.width = '30px';
  b.style.width = '40px';
  read(a);
  read(b);
expect:
  browser: ['[layout]', 10 px, '[layout]', 20 px, '[layout]', 30 px, 40 px]
