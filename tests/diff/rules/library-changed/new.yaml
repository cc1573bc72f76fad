format: 1
library: libshapes.so.2
functions:
  draw: {}
