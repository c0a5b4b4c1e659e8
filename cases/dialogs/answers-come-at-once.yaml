title: A dialog returns the user's answer to the listener that opened it
rules: [dialogs, user-input]
html: <button>Rename</button>
source: |
  document.querySelector('button').addEventListener('click', () => {
    queueMicrotask(() => console.log('microtask'));
    console.log(confirm('Sure?'));
    console.log(prompt('Name?', 'Untitled'));
    console.log(prompt('Again?'));
    console.log(prompt('Last?', 'Untitled'));
  });
input:
  - click: button
answers: [cancel, Notes, cancel]
expect:
  browser:
    - '[confirm] Sure?'
    - 'false'
    - '[prompt] Name?'
    - Notes
    - '[prompt] Again?'
    - 'null'
    - '[prompt] Last?'
    - Untitled
    - microtask
