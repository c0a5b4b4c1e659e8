title: A frame comes without any change to the page, ahead of a distant timer
rules: [rendering-order]
source: |
  setTimeout(() => console.log('timer'), 100);
  requestAnimationFrame(() => console.log('frame'));
expect:
  browser: [frame, timer]
