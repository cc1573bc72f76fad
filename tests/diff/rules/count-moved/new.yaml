format: 1
enums:
  Fill:
    values: {NONE: 0, SOLID: 1, HATCHED: 2, FILL_COUNT: 3}
