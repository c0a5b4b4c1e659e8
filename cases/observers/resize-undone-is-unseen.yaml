title: A size that is changed and put back within a task is never reported
rules: [resize-observers]
notes: Not even the layout that offsetWidth forces calls the observer.
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  const box = document.querySelector('div');
  let first = true;
  new ResizeObserver(([entry]) => {
    console.log('width ' + entry.contentRect.width);
    if (first) setTimeout(flicker);
    first = false;
  }).observe(box);
  function flicker() {
    box.style.width = '99px';
    console.log('measured ' + box.offsetWidth);
    box.style.width = '10px';
  }
expect:
  browser: [width 10, measured 99]
