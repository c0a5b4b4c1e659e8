title: click() does nothing inside the same element's click()
rules: [event-dispatch]
html: <button onclick="console.log('attribute')">Go</button>
source: |
  const button = document.querySelector('button');
  button.addEventListener('click', () => {
    button.click();
    console.log('listener');
  });
  button.click();
expect:
  browser: [attribute, listener]
