format: 1
structs:
  stat: {fields: [size: u64]}
