title: Whichever task wins a race, its microtasks run before the loser
rules: [task-sources, microtask-checkpoint]
source: |
  function run(name) {
    console.log(name);
    queueMicrotask(() => console.log('after ' + name));
  }
  setTimeout(() => run('timer'));
  requestAnimationFrame(() => run('frame'));
expect:
  browser:
    any_of:
      - [timer, after timer, frame, after frame]
      - [frame, after frame, timer, after timer]
