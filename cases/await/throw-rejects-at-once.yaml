title: A throw before any await, or in a default parameter, gives an already rejected promise
rules: [await]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  const fail = () => { throw new Error(); };
  (async () => fail())().catch(() => console.log('body'));
  (async (value = fail()) => value)().catch(() => console.log('parameter'));
  console.log('caller goes on');
expect: [caller goes on, step 1, body, parameter, step 2]
