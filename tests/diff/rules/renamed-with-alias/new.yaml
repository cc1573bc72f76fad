format: 1
structs:
  Vector:
    fields: [x: i32, y: i32]
aliases:
  Point: Vector
