title: An alert shows before the text that was set ahead of it
notes: >
  Changing the page only asks for a frame. The alert pauses the script, and no frame runs until the
  script has ended.
rules: [dialogs, paint]
html: <p>Ready</p>
watch: {paint: p}
source: |
  document.querySelector('p').textContent = 'You win';
  alert('Game over');
  console.log('closed');
expect:
  browser: ['[alert] Game over', closed, '[paint] You win']
