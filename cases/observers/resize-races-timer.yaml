title: A zero timer may change a size before or after it is first reported
rules: [resize-observers, task-sources]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  const box = document.querySelector('div');
  new ResizeObserver(([entry]) => console.log('width ' + entry.contentRect.width)).observe(box);
  setTimeout(() => { box.style.width = '20px'; });
expect:
  browser:
    any_of:
      - [width 20]
      - [width 10, width 20]
