format: 1
operators:
  Tensor:
    types: [i32, f32, f64]
    promotions: {Usual: {}}
    binary: {add: Usual}
