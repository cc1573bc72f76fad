format: 1
structs:
  Point:
    fields: [count: u32, data: {type: u8*, length: count}]
