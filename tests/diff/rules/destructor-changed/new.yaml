format: 1
functions:
  drop: {params: [p: void*]}
  release: {params: [p: void*]}
  make: {returns: void*, free: release}
