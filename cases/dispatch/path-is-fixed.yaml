title: An event keeps its path when a listener moves the target
rules: [event-dispatch]
html: <div id="old"><button>Go</button></div><div id="new"></div>
source: |
  const button = document.querySelector('button');
  for (const id of ['old', 'new']) {
    document.getElementById(id).addEventListener('click', () => console.log(id + ' parent'));
  }
  button.addEventListener('click', () => document.getElementById('new').append(button));
  button.click();
  button.click();
expect:
  browser: [old parent, new parent]
