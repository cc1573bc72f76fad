format: 1
functions:
  draw: {params: [count: u32*]}
