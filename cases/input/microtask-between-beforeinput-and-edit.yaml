title: The microtasks of a beforeinput listener run before the field is edited
rules: [user-input, microtask-checkpoint]
html: <input>
input:
  - click: input
  - key: a
source: |
  const field = document.querySelector('input');
  field.addEventListener('beforeinput', async (event) => {
    await null;
    event.preventDefault();
    console.log('prevented');
  });
  field.addEventListener('input', () => console.log('edited'));
expect:
  browser: [prevented]
