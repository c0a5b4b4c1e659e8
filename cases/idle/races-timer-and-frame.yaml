title: An idle callback may precede a zero timer, and needs no frame
rules: [idle-callbacks, task-sources]
notes: Neither the timer nor the frame need have queued its task yet.
source: |
  requestIdleCallback(() => console.log('idle'));
  setTimeout(() => console.log('timer'));
  requestAnimationFrame(() => console.log('frame'));
expect:
  browser:
    any_of:
      - [idle, timer, frame]
      - [idle, frame, timer]
      - [frame, idle, timer]
      - [timer, idle, frame]
      - [timer, frame, idle]
      - [frame, timer, idle]
