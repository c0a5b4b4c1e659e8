title: A callback is not interrupted by a timer that falls due while it runs
rules: [run-to-completion]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    setTimeout(() => console.log('timer'), 1);
    console.log('work starts');
    spin(10);
    console.log('work ends');
  }, 0);
expect: [work starts, work ends, timer]
