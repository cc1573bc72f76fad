format: 1
enums:
  Fill:
    values: {NONE: 0, SOLID: 1, FILL_COUNT: 2}
