title: A timer set on mousedown may run before or after the click
rules: [user-input, task-sources]
notes: Pressing and releasing are separate tasks.
html: <button>Go</button>
input:
  - click: button
source: |
  addEventListener('mousedown', () => {
    console.log('mousedown');
    setTimeout(() => console.log('timer'));
  });
  addEventListener('click', () => console.log('click'));
expect:
  browser:
    any_of:
      - [mousedown, timer, click]
      - [mousedown, click, timer]
