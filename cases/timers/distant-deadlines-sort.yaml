title: Timers far apart run by deadline, not in the order set
rules: [timer-order]
source: |
  for (const delay of [80, 0, 40]) setTimeout(() => console.log('delay ' + delay), delay);
expect:
  browser: [delay 0, delay 40, delay 80]
