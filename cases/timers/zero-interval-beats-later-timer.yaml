title: The second turn of a zero interval comes before a zero timer that a later task sets
rules: [interval-rearm, timer-order]
source: |
  let turns = 0;
  const interval = setInterval(() => {
    console.log('turn ' + ++turns);
    if (turns === 2) clearInterval(interval);
  }, 0);
  setTimeout(() => setTimeout(() => console.log('timer'), 0), 0);
expect:
  browser: [turn 1, turn 2, timer]
