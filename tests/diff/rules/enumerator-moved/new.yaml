format: 1
enums:
  Fill:
    values: {NONE: 0}
  Line:
    values: {THIN: 0, DASHED: 1}
