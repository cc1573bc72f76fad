format: 1
structs:
  Point:
    align: 8
    fields: [x: i32, y: i32]
