format: 1
haskell_prefix: Data.Shapes
constants:
  LIMIT: {type: u32, value: 16}
