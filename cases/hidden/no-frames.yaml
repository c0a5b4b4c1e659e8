title: A hidden page runs timers, but no frame callbacks
rules: [hidden-pages, animation-frames]
hidden: true
source: |
  console.log(document.visibilityState);
  const request = requestAnimationFrame(() => console.log('frame'));
  setTimeout(() => {
    cancelAnimationFrame(request);
    console.log('timer');
  }, 1200);
expect:
  browser: [hidden, timer]
