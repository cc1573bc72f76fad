format: 1
api: tiny
library: tiny

constants:
  LIMIT: {type: u8, value: 11}

functions:
  twice:
    params:
    - x: i32
    returns: i32
