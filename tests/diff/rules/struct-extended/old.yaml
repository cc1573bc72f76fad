format: 1
structs:
  Options:
    extensible: true
    fields:
      - size: {type: u32, default: sizeof}
