format: 1
enums:
  Fill:
    values: {NONE: 0, SOLID: 1}
