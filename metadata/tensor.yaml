format: 1
api: tensor_ops
version: 0.1.0
doc: The element-wise operators of the example tensor type.
license: MIT
origin: The forms and result types are those of the Hpt library, Jianqoq/Hpt at 79305ab.

operators:
  Tensor:
    python_class: tensor.Tensor
    types: [bool, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64]

    # A result has the greater width, and the kind that comes later in `ranks`.
    promotions:
      NormalOut:
        ranks: [bool, unsigned, signed, float]
        exceptions:
          - {left: [i32, u32], right: f16, result: f16}
      FloatOutBinary:
        ranks: [bool, unsigned, signed, float]
        at_least: f16
        exceptions:
          - {left: i32, right: f16, result: f16}
      BitWiseOut:
        ranks: [bool, unsigned, signed]

    tensors: [owned, borrowed]
    left_scalars: [owned, borrowed]
    right_scalars: [owned, borrowed]
    equality: true
    binary:
      add: NormalOut
      sub: NormalOut
      mul: NormalOut
      rem: NormalOut
      div: FloatOutBinary
      bit_and: BitWiseOut
      bit_or: BitWiseOut
      bit_xor: BitWiseOut
      shl: {promotion: BitWiseOut, left_scalars: owned}
      shr: {promotion: BitWiseOut, left_scalars: owned}
