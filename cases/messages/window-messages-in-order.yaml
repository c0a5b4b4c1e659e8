title: Window messages are tasks that keep their order, and a reply joins the back
rules: [message-order]
source: |
  onmessage = ({ data }) => {
    console.log(data);
    if (data === 'first') postMessage('reply', '*');
  };
  postMessage('first', '*');
  postMessage('second', '*');
  Promise.resolve().then().then(() => console.log('microtask'));
expect:
  browser: [microtask, first, second, reply]
