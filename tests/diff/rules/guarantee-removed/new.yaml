format: 1
functions:
  fail: {}
