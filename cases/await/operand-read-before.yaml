title: A compound assignment reads its target before the await, and so loses an update
rules: [await]
source: |
  let total = 0;
  async function add(amount) {
    total += await amount;
    console.log('total ' + total);
  }
  add(1);
  add(10);
expect: [total 1, total 10]
