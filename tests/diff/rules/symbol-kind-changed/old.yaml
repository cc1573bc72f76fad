format: 1
variables:
  hits: i32
