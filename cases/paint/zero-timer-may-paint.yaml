title: Yielding to a zero timer permits a paint, without ensuring one
rules: [paint, task-sources]
html: <p>start</p>
watch: {paint: p}
source: |
  const label = document.querySelector('p');
  label.textContent = 'working';
  setTimeout(() => { label.textContent = 'done'; });
expect:
  browser:
    any_of:
      - ['[paint] done']
      - ['[paint] working', '[paint] done']
