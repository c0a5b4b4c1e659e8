title: An alert in a timer that a frame callback sets comes after the paint
rules: [dialogs, rendering-order, paint]
html: <p>Ready</p>
watch: {paint: p}
source: |
  document.querySelector('p').textContent = 'You win';
  requestAnimationFrame(() => setTimeout(() => alert('Game over')));
expect:
  browser: ['[paint] You win', '[alert] Game over']
