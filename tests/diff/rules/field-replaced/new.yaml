format: 1
structs:
  Point:
    fields: [x: i32, scale: f32]
