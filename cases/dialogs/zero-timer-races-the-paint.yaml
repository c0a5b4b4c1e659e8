title: An alert in a zero timer may still come before the paint
rules: [dialogs, rendering-order]
html: <p>Ready</p>
watch: {paint: p}
source: |
  document.querySelector('p').textContent = 'You win';
  setTimeout(() => alert('Game over'));
expect:
  browser:
    any_of:
      - ['[alert] Game over', '[paint] You win']
      - ['[paint] You win', '[alert] Game over']
