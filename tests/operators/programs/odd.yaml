# What the example leaves untried: few types, integer division, narrowing, awkward names.
format: 1
api: odd
constants:
  ODD_ELEMENT_F16: {type: u32, value: 1}
structs:
  Kernel: {fields: [x: u8]}
operators:
  Tensor:
    doc: 'Text stays text: */ """ \ [link] <b>'
    types: [f64, f16, u64, i8, i32, bool]
    promotions:
      type:
        doc: A keyword.
        ranks: [bool, signed, unsigned, float]
        exceptions:
          - {left: f64, right: [f16, u64], result: f16}
          - {left: u64, right: i32, result: i8}
          - {left: bool, right: f64, result: none}
      Element: {ranks: [signed], at_least: i32}
      unused: {ranks: float}
      diagnostic: {ranks: float}
      alloc: {ranks: float}
    right_scalars: owned
    binary:
      div: type
      rem: {promotion: type, left_scalars: []}
      add: type
      shl: {promotion: Element, tensors: borrowed, right_scalars: []}
