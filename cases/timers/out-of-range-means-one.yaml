title: Huge, negative and missing delays all join the 1 ms list
rules: [timer-delay, timer-lists]
source: |
  const delays = { huge: 2 ** 31, infinite: Infinity, one: 1, negative: -5, nan: NaN, missing: undefined };
  for (const label in delays) setTimeout(() => console.log(label), delays[label]);
expect:
  node: [huge, infinite, one, negative, nan, missing]
web_standard: [huge, infinite, negative, nan, missing, one]
