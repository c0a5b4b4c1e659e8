title: Awaiting a promise from an iframe costs two more microtasks than awaiting one's own
rules: [child-frames, promise-resolution]
source: |
  const frame = document.body.appendChild(document.createElement('iframe'));
  const wait = async (promise, name) => {
    await promise;
    console.log(name);
  };
  wait(frame.contentWindow.Promise.resolve(), 'foreign');
  wait(Promise.resolve(), 'own');
  Promise.resolve().then().then(() => console.log('step 2')).then(() => console.log('step 3'));
  setTimeout(() => frame.remove());
expect:
  browser: [own, step 2, foreign, step 3]
