# Every feature that real machines leave out, and names that languages keep for themselves.
format: 1
api: oddball
machines:
  Oddball:
    doc: 'A doc with */, """, \ and {braces}.'
    byte_order: big
    comment: //
    here: $
    hex_prefix: "&"
    enums:
      Error: ["%r0..2", self, "(hl)", "1", "None", "match"]
      Port: {open: true, values: {'a"b': 1, 'c\d': 2, "??/": 3, far: 70000}}
      Unused: [name, value]
    operands:
      type: {bits: 5..3, enum: Error}
      size: {bits: 2..0, enum: Error}
    choices:
      Op:
        cases:
          none: 0x00
          near: {bits: 1......., syntax: "[{word}]", operands: [{word: {bits: 6..0, signed: true, hex: 2}}]}
          pair: {bits: [0x01, 0x..], syntax: "<{int}:{float}>", operands: [{int: {bits: 7..0}}, {float: f32}]}
          self: {syntax: "@{reader}", operands: [{reader: uleb16}]}
      Entry:
        cases:
          entry: {syntax: "{key}=>{self}", operands: [{key: sleb7}, {self: {type: u24, enum: Port}}]}
    formats:
      Prefixed: {bits: [0xCB, 0x..]}
    instructions:
      move: {bits: 01 ... ..., syntax: "{type}, {size}"}
      halt: {bits: 01 110 110, overrides: move, deprecated: Use wait.}
      self: {bits: 0x00, mnemonic: "{self}%s"}
      bit: {format: Prefixed, bits: [0x.., 01 ... ...], syntax: "{code}, {size}", operands: [{code: {bits: 5..3, add: 1}}]}
      swap: {format: Prefixed, bits: [0x.., 00 110 ...], syntax: "{{{size}}}"}
      wide:
        bits: [0xF..., 0x....1...]
        suffix: "{class}"
        syntax: "{target}, {bytes}"
        operands:
          - class: {bits: 43, default: 0, prefix: .w}
          - bytes: {bits: 11..0 42..32, signed: true, scale: 3, add: -7, reserved: [-7, 20..50]}
          - target: {bits: 31..16, signed: true, scale: 4, add: 8, target: from_start}
      huge: {bits: 0xE..............., operands: [{writer: {bits: 59..0, scale: 16, hex: 1}}]}
      numbers:
        bits: 0x01
        operands: [{a: i8}, {b: i24}, {c: u64}, {d: i64}, {e: uleb64}, {f: sleb64}, {g: f64}, {h: {type: u32, add: -1}}]
      jump: {bits: 0x02, operands: [{offset: {type: sleb32, scale: 2, target: from_end}}]}
      jump.far: {bits: 0x03, mnemonic: jump, syntax: "far {offset}", operands: [{offset: {type: u16, target: address, hex: 4}}]}
      pick: {bits: 0x04, syntax: "{data} to {out}", operands: [{out: Op}, {data: Op}]}
      table: {bits: 0x05, operands: [{entries: {type: Entry, count: u8, separator: ", "}}]}
      floats: {bits: 0x06, syntax: "({pair}) {rest}", operands: [{pair: {type: f32, count: 2}}, {rest: {type: sleb16, count: uleb7, reserved: -3..-1}}]}
      port: {bits: 0x07, operands: [{port: {type: uleb32, enum: Port}}, {align: {type: u8, log2: true, reserved: 64..}}]}
      rare: {bits: 0x08, subopcode: 4000000000, operands: [{widths: {type: Op, count: 2, separator: "|"}}]}
      usual: {bits: 0x08, subopcode: 0}
      break: {bits: 0x09.., operands: [{a: {bits: 3..2, default: 1}}, {b: {bits: 1..0, default: 0}}, {c: {bits: 7..4, default: 0}}]}
      link: {bits: 0x0A.., syntax: "{a}, {b}, [x+{c}]", operands: [{a: {bits: 7..6, default: 3}}, {b: {bits: 5..3, enum: Error}}, {c: {bits: 2..0, signed: true, default: 0}}]}
      index: {bits: 0x0B, syntax: "{base}+{step}|{mask}", operands: [{base: {type: u8, any_sign: true}}, {step: {type: i8, hex: 2}}, {mask: u8}]}
    modifiers:
      low: x & 0xFF
    pseudo_instructions:
      twice: {syntax: "{class}, {type}", operands: [{class: {type: u8, default: 7}}], means: ["move {type}, {type}", ".byte low({class} * 2)"]}
      skip: {operands: [{to: {type: i16, target: from_start}}], means: [halt, "jump {to}"]}
