title: An async function starts at once, and resumes ahead of a later then and a zero timer
rules: [await, promise-jobs, microtask-checkpoint]
source: |
  async function inner() {
    console.log('inner');
  }
  async function outer() {
    console.log('outer starts');
    await inner();
    console.log('outer resumes');
  }
  setTimeout(() => console.log('timer'));
  outer();
  new Promise((resolve) => {
    console.log('executor');
    resolve();
  }).then(() => console.log('then'));
  console.log('script ends');
expect:
  browser: [outer starts, inner, executor, script ends, outer resumes, then, timer]
