title: An animation on frame callbacks paints every step once
rules: [paint, animation-frames]
html: <p>0</p>
watch: {paint: p}
source: |
  function step(n) {
    document.querySelector('p').textContent = n;
    if (n < 3) requestAnimationFrame(() => step(n + 1));
  }
  requestAnimationFrame(() => step(1));
expect:
  browser: ['[paint] 1', '[paint] 2', '[paint] 3']
