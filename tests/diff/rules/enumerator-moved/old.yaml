format: 1
enums:
  Fill:
    values: {NONE: 0, DASHED: 1}
  Line:
    values: {THIN: 0}
