# Machines beside C declarations, with names that the generated code has too.
format: 1
api: api
library: api
functions:
  decode: {returns: i32}
machines:
  Tiny:
    instructions:
      only: {bits: 0x.., operands: [{bits: {bits: 7..0}}]}
  Names:
    here: .
    enums:
      Option: [some]
      Reader: {open: true, values: [ok]}
      X: [x]
      Unknown: {values: {big: 4000000000}}
    choices:
      Result:
        cases:
          ok: {bits: 0x01, operands: [{address: {type: u8, enum: Reader, hex: 2}}]}
          err: 0x02
    instructions:
      unknown: {bits: [0x01, 0x0.], operands: [{x: {bits: 3..0, enum: X}}]}
      other: {bits: [0x01, 0x1.], operands: [{display: {bits: 3..0, enum: Option, default: some}}]}
      many: {bits: 0x02, operands: [{element: {type: Result, count: 3}}, {one: {type: u8, log2: true, reserved: 8.., count: 20}}]}
      far: {bits: 0x03, operands: [{address: {type: u64, target: from_end}}, {fmt: {type: u16, enum: Reader, hex: 4, count: u32}}]}
