title: Text set twice in a task, and again in a microtask, is painted only in its last state
rules: [paint, microtask-checkpoint]
html: <p>start</p>
watch: {paint: p}
source: |
  const label = document.querySelector('p');
  label.textContent = 'first';
  label.textContent = 'second';
  Promise.resolve().then(() => {
    label.textContent = 'last';
    console.log('microtask');
  });
expect:
  browser: [microtask, '[paint] last']
