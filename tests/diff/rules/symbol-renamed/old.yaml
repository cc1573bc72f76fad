format: 1
functions:
  draw: {}
