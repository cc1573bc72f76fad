# An encoding unlike SPIR-V's in every way, and names that clash with everything.
format: 1
api: awkward
instruction_sets:
  Odd:
    doc: "Ends a comment */ \"\"\" and [links](nowhere)."
    prefix: do_
    encoding:
      word: 2
      byte_order: big
      either_order: true
      magic: 0xCAFE
      magic_type: u16
      opcode_bits: 10
      length_bits: 6
      length_low: true
      header:
      - int: {type: u64, default: 0x0102030405060708}
      - self: {type: u16, id_bound: true}
    kinds:
      Id: {category: id, type: u32}
      result: {category: result, type: u32}
      Type: {category: result_type, type: u32}
      Number: typed_number
      Code: opcode
      Foreign: extended_opcode
      Option:
        category: enum
        deprecated: Use another.
        values:
          None: 0
          NONE: 1
          1st: {value: 2, aliases: [first], params: [{self: Module}, {rest: i16*}]}
          name: {value: 0xFFFF, params: [{text: "string?"}]}
      Module:
        category: mask
        type: u32
        values:
          both: 0x3
          wide: {value: 0x4, params: [{value: f64}]}
          top: {value: 0x80000000, params: [{pair: Pair}]}
      Pair: {category: tuple, parts: [{a: Id}, {b: i32}, {c: f32}]}
      Empty: enum
      Case: {category: tuple, parts: [{when: Number}, {to: Id}]}
    instructions:
      do_int:
        opcode: 1
        declares: {number: integer, bits: int, signed: code}
        operands: [{self: result}, {int: u16}, {code: u16}]
      do_import: {opcode: 2, imports: str, operands: [{result: result}, {str: string}]}
      do_new: {opcode: 3, operands: [{type: Type}, {id: result}, {value: Number}]}
      do_Unknown: {opcode: 4, aliases: [unknown, do_2], operands: [{match: Option}]}
      do_finish: {opcode: 5, deprecated: "", operands: [{crate: Module}, {lambda: "Empty?"}]}
      do_call: {opcode: 6, operands: [{set: Id}, {what: Foreign}, {with: Id*}]}
      do_self: {opcode: 7, operands: [{result: result}, {code: Code}]}
      do_3d: {opcode: 8, operands: [{on: Id}, {cases: Case*}]}
      do_: {opcode: 1023, operands: [{big: u64}, {pairs: Pair*}]}
  base:
    extends: Odd
    imported_as: base.*
    kinds:
      Option: {category: enum, type: u32, values: {own: 7}}
    instructions:
      type: {opcode: 0xFFFF, operands: [{own: Option}, {inherited: Module}]}
  type:
    extends: Odd
    imported_as: base.1
    instructions:
      only: {opcode: 0xFFFF, operands: [{id: Id}]}
