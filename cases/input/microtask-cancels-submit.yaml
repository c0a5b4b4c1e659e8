title: A user's click submits its form after the click's microtasks, and a microtask can still cancel that
rules: [user-input, event-dispatch, microtask-checkpoint]
html: <form><button>Send</button></form>
input:
  - click: button
source: |
  document.addEventListener('click', () => {
    queueMicrotask(() => console.log('click microtask'));
    console.log('click');
  });
  document.querySelector('form').addEventListener('submit', async (event) => {
    console.log('submit');
    await null;
    event.preventDefault();
  });
  document.addEventListener('submit', (event) => console.log('cancelled: ' + event.defaultPrevented));
expect:
  browser: [click, click microtask, submit, 'cancelled: true']
