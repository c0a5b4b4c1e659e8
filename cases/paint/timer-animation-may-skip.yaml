title: An animation on timers may skip any step but the last
rules: [paint, timer-order]
html: <p>0</p>
watch: {paint: p}
source: |
  function step(n) {
    document.querySelector('p').textContent = n;
    if (n < 3) setTimeout(() => step(n + 1));
  }
  setTimeout(() => step(1));
expect:
  browser:
    any_of:
      - ['[paint] 3']
      - ['[paint] 1', '[paint] 3']
      - ['[paint] 2', '[paint] 3']
      - ['[paint] 1', '[paint] 2', '[paint] 3']
