format: 1
structs:
  Point:
    fields: [data: const u8*]
