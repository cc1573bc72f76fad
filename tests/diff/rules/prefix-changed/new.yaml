format: 1
haskell_prefix: Graphics.Shapes
constants:
  LIMIT: {type: u32, value: 16}
