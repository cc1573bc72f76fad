format: 1
constants:
  LIMIT: {type: u32, value: 16}
structs:
  Point:
    fields: [x: i32, y: i32]
