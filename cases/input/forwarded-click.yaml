title: A click() inside a user's click holds microtasks until the outer listener returns
rules: [user-input, event-dispatch, microtask-checkpoint]
html: <button id="real">Go</button><button id="proxy">Proxy</button>
input:
  - click: '#real'
source: |
  const real = document.getElementById('real');
  const proxy = document.getElementById('proxy');
  proxy.addEventListener('click', (event) => {
    queueMicrotask(() => console.log('microtask'));
    console.log('proxy trusted: ' + event.isTrusted);
  });
  real.addEventListener('click', (event) => {
    proxy.click();
    console.log('real trusted: ' + event.isTrusted);
  });
  real.addEventListener('click', () => console.log('next listener'));
expect:
  browser: ['proxy trusted: false', 'real trusted: true', microtask, next listener]
