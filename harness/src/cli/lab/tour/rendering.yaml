title: A frame may or may not come between two tasks
notes: >-
  Changing the page paints nothing. The browser paints at a rendering opportunity, between tasks and at a
  rate of its own, so `Saving` reaches the screen in one permitted log and never in the other. The lab prints a
  `[paint]` line for each frame that shows new text.
html: <p>Ready</p>
watch: {paint: p}
source: |
  const label = document.querySelector('p');
  label.textContent = 'Saving';

  requestAnimationFrame(() => {
    console.log('frame callback');
  });

  setTimeout(() => {
    label.textContent = 'Saved';
    console.log('timer');
  }, 0);
expect:
  browser:
    any_of:
      - [frame callback, '[paint] Saving', timer, '[paint] Saved']
      - [timer, frame callback, '[paint] Saved']
