title: Clicks and keys arrive in the order that the user made them
rules: [user-input, task-sources]
html: <p id="one">One</p><p id="two">Two</p>
input:
  - click: '#two'
  - key: a
  - click: '#one'
  - key: b
source: |
  addEventListener('click', (event) => console.log('click ' + event.target.id));
  addEventListener('keydown', (event) => console.log('down ' + event.key));
  addEventListener('keyup', (event) => console.log('up ' + event.key));
expect:
  browser: [click two, down a, up a, click one, down b, up b]
