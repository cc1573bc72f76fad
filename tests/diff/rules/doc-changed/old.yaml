format: 1
functions:
  draw: {doc: Draws.}
