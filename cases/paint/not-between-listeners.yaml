title: Nothing is painted between the listeners of a user's click
rules: [paint, user-input]
html: <button>Go</button><p>start</p>
watch: {paint: p}
input:
  - click: button
source: |
  for (const text of ['first listener', 'second listener']) {
    document.querySelector('button').addEventListener('click', () => {
      document.querySelector('p').textContent = text;
    });
  }
expect:
  browser: ['[paint] second listener']
