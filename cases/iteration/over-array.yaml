title: A for await loop over an array takes two microtasks for each item, and two to end
rules: [async-iteration]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 7; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => {
    for await (const item of ['plain', Promise.resolve('promise')]) console.log(item);
    console.log('loop ends');
  })();
expect:
  browser: [step 1, step 2, plain, step 3, step 4, promise, step 5, step 6, loop ends, step 7]
  node@18+: [step 1, step 2, plain, step 3, step 4, promise, step 5, step 6, loop ends, step 7]
