format: 1
constants:
  LIMIT: {type: u32, value: 32}
