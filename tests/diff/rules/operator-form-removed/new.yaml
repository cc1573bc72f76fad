format: 1
operators:
  Tensor:
    types: [i32, f32, f64]
    promotions: {Usual: {}}
    left_scalars: owned
    binary: {add: Usual}
