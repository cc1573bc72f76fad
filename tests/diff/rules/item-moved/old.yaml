format: 1
modules:
  Core:
    opaque: {Pen: {}, Brush: {}}
  Extra:
    opaque: {Font: {}}
