format: 1
structs:
  Point:
    fields: [count: u32, data: u8*]
