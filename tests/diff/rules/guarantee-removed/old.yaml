format: 1
functions:
  fail: {noreturn: true}
