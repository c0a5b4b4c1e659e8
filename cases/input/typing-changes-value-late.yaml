title: A typed letter reaches the field after beforeinput, and before input
rules: [user-input]
html: <input>
input:
  - click: input
  - key: a
source: |
  const field = document.querySelector('input');
  for (const type of ['keyup', 'input', 'beforeinput', 'keydown']) {
    field.addEventListener(type, () => console.log(`${type} length ${field.value.length}`));
  }
expect:
  browser: [keydown length 0, beforeinput length 0, input length 1, keyup length 1]
