title: A rejected promise in an array ends a for await loop after two microtasks
rules: [async-iteration]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => {
    try {
      for await (const item of [Promise.reject(), 'never']) console.log(item);
    } catch (error) {
      console.log('caught');
    }
  })();
expect:
  browser: [step 1, step 2, caught, step 3]
  node@18+: [step 1, step 2, caught, step 3]
