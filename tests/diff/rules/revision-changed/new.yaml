format: 1
constants:
  SHAPES_REVISION: {type: u32, value: 2, revision: true}
