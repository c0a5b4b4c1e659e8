title: A chain of zero timers lets a waiting timer in
rules: [run-to-completion]
notes: >-
  The second link is set after the other timer, with the same delay, so it cannot pass it.
source: |
  function link(n) {
    console.log('link ' + n);
    if (n < 3) setTimeout(link, 0, n + 1);
  }
  setTimeout(link, 0, 1);
  setTimeout(() => console.log('other timer'), 0);
expect: [link 1, other timer, link 2, link 3]
