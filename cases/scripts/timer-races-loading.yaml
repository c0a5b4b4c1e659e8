title: A zero timer may run before DOMContentLoaded, or after load
rules: [script-order, task-sources]
source: |
  setTimeout(() => console.log('timer'));
  addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
  addEventListener('load', () => console.log('load'));
expect:
  browser:
    any_of:
      - [timer, DOMContentLoaded, load]
      - [DOMContentLoaded, timer, load]
      - [DOMContentLoaded, load, timer]
