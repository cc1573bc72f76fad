format: 1
functions:
  open: {returns: i32, last_error: true, fails_with: 0}
