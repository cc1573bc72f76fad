format: 1
constants:
  SHAPES_REVISION: {type: u32, value: 1, revision: true}
