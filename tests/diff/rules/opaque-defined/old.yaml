format: 1
opaque:
  Point: {}
