format: 1
functions:
  draw: {params: [x: i32]}
