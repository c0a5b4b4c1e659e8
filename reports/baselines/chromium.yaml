engine: chromium
failures:
  - case: errors/callback-microtasks-before-report
    versions: '156'
    rule: error-reporting
    reason: Fires `error` before the microtasks of the callback that threw. Web IDL cleans up first, and reports afterwards.
  - case: rejections/before-dom-content-loaded
    versions: '156'
    rule: task-sources
    reason: Fires `DOMContentLoaded` ahead of a rejection event that was queued earlier on the same task source.
  - case: observers/intersection-survives-disconnect
    versions: '156'
    rule: intersection-observers
    sometimes: true
    reason: Drops the queued entries on `disconnect`, which should only remove the targets. It shows when the message wins the race.
