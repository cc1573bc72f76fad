format: 1
structs:
  Point:
    fields: [x: i32, y: i32, z: i32]
