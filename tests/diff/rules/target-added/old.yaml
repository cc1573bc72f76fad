format: 1
targets: [linux]
constants:
  LIMIT: {type: u32, value: 16}
