format: 1
structs:
  Point:
    fields: [x: i32, either: {anonymous: true, union: [y: i32]}]
