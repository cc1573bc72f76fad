format: 1
functions:
  draw: {params: [left: i32]}
