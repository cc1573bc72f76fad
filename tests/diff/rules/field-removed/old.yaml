format: 1
structs:
  Point:
    fields: [x: i32, y: u8, z: u8]
