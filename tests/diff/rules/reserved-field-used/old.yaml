format: 1
structs:
  Point:
    fields: [x: i32, reserved: "u32[4]"]
