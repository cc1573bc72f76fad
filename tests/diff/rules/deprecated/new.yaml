format: 1
functions:
  draw: {deprecated: Use paint.}
