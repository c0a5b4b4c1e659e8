title: Waiting for one frame callback does not let the old text be painted
rules: [paint, animation-frames]
html: <p>start</p>
watch: {paint: p}
source: |
  const label = document.querySelector('p');
  label.textContent = 'working';
  requestAnimationFrame(() => {
    console.log('frame callback');
    label.textContent = 'done';
  });
expect:
  browser: [frame callback, '[paint] done']
