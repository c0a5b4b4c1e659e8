title: Replacing onclick keeps its place among the listeners, and clearing it gives the place up
rules: [event-dispatch]
html: <button>Go</button>
source: |
  const button = document.querySelector('button');
  button.onclick = () => console.log('original');
  button.addEventListener('click', () => console.log('listener'));
  button.onclick = () => console.log('replaced');
  button.click();
  button.onclick = null;
  button.onclick = () => console.log('set anew');
  button.click();
expect:
  browser: [replaced, listener, listener, set anew]
