format: 1
structs:
  Point:
    fields: [y: i32, x: i32]
