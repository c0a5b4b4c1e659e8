title: A user's click is pointerdown, mousedown, pointerup, mouseup and click
rules: [user-input]
html: <button>Go</button>
input:
  - click: button
source: |
  for (const type of ['click', 'mouseup', 'mousedown', 'pointerup', 'pointerdown']) {
    document.querySelector('button').addEventListener(type, () => console.log(type));
  }
expect:
  browser: [pointerdown, mousedown, pointerup, mouseup, click]
