format: 1
functions:
  draw: {}
skipped:
  - clear: It takes a type that cannot be described.
