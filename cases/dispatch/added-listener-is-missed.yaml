title: A listener added to the current node is missed, and one added further along is called
rules: [event-dispatch]
html: <div><button>Go</button></div>
source: |
  const button = document.querySelector('button');
  button.addEventListener('click', () => {
    console.log('first');
    button.addEventListener('click', () => console.log('added to button'));
    button.parentNode.addEventListener('click', () => console.log('added to parent'));
  });
  button.addEventListener('click', () => console.log('second'));
  button.click();
expect:
  browser: [first, second, added to parent]
