format: 1
aliases:
  Length: i32
structs:
  Point:
    fields: [x: i32, y: Length]
