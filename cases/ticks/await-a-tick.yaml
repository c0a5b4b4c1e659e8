title: Awaiting a tick from a microtask lets a whole then chain finish first
rules: [tick-drain, await]
source: |
  Promise.resolve().then(async () => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
    await new Promise((resolve) => process.nextTick(resolve));
    console.log('resumed');
  });
expect:
  node: [step 1, step 2, step 3, resumed]
