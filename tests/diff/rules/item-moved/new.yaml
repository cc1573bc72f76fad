format: 1
modules:
  Core:
    opaque: {Pen: {}}
  Extra:
    opaque: {Font: {}, Brush: {}}
