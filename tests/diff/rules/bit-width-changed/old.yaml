format: 1
structs:
  Point:
    fields: [x: {type: u32, bits: 3}]
