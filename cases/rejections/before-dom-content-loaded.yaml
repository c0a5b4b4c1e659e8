title: A rejection in a parsed script is reported before DOMContentLoaded
rules: [rejection-events, script-order, task-sources]
notes: Both are tasks of the DOM manipulation source, and the rejection's is queued first.
source: |
  addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
  addEventListener('unhandledrejection', () => console.log('unhandled'));
  Promise.reject(new Error('boom'));
expect:
  browser: [unhandled, DOMContentLoaded]
