format: 1
structs:
  Point:
    fields: [data: u8*]
