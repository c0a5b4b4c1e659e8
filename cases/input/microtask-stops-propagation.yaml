title: A microtask can stop a user's click from bubbling
rules: [user-input, event-dispatch, await]
html: <div><button>Go</button></div>
input:
  - click: button
source: |
  document.querySelector('button').addEventListener('click', async (event) => {
    await null;
    event.stopPropagation();
    console.log('stopped');
  });
  document.querySelector('div').addEventListener('click', () => console.log('parent'));
expect:
  browser: [stopped]
