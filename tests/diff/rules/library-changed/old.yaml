format: 1
library: libshapes.so.1
functions:
  draw: {}
