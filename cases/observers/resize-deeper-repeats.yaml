title: A deeper element resized by an observer is reported in the same frame
rules: [resize-observers, rendering-order]
html: |
  <div style="width: 50px; height: 50px"><p style="width: 10px; height: 10px"></p></div>
source: |
  const child = document.querySelector('p');
  new ResizeObserver(() => {
    console.log('parent');
    requestAnimationFrame(() => console.log('next frame'));
    child.style.width = '20px';
    new ResizeObserver(([entry]) => console.log('child ' + entry.contentRect.width)).observe(child);
  }).observe(document.querySelector('div'));
expect:
  browser: [parent, child 20, next frame]
