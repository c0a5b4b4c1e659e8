title: Pressing a button commits the field before it, and a timer from `change` races the click
rules: [user-input, event-dispatch, task-sources]
html: <input><button>Save</button>
input:
  - click: input
  - key: a
  - click: button
source: |
  const field = document.querySelector('input');
  field.addEventListener('change', () => {
    setTimeout(() => console.log('timer'));
    console.log('change');
  });
  field.addEventListener('blur', () => console.log('blur'));
  document.querySelector('button').addEventListener('click', () => console.log('click'));
expect:
  browser:
    any_of:
      - [change, blur, timer, click]
      - [change, blur, click, timer]
