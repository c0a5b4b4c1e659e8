title: A timer can clear others that are due in the same pass, in its own list or another
rules: [timer-handles, timer-lists]
basis: documented
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    clearTimeout(sameList);
    clearTimeout(otherList);
  }, 1);
  const sameList = setTimeout(() => console.log('same list'), 1);
  const otherList = setTimeout(() => console.log('other list'), 2);
  setTimeout(() => console.log('survivor'), 3);
  spin(8);
expect:
  node: [survivor]
