# The instructions of WebAssembly 2.0, written from its specification.
# Text is the flat form of the text format, with indices as numbers.
format: 1
api: wasm
doc: Decodes, encodes and prints the instructions of WebAssembly 2.0, SIMD included.
machines:
  Wasm:
    comment: ";;"

    enums:
      ValType:
        doc: The type of a value.
        values: {i32: 0x7F, i64: 0x7E, f32: 0x7D, f64: 0x7C, v128: 0x7B, funcref: 0x70, externref: 0x6F}
      HeapType:
        doc: What a reference refers to.
        values: {func: 0x70, extern: 0x6F}

    operands:
      label: {type: uleb32, doc: "How many blocks to go outwards, from 0 for the innermost."}
      function: uleb32
      local: uleb32
      global: uleb32
      data: uleb32
      element: uleb32
      table: {type: uleb32, default: 0, show_default: true}
      memory: {type: u8, default: 0, reserved: 1..255, doc: A module has one memory.}
      lane: u8
      align: {type: uleb32, log2: true, reserved: 32.., prefix: align=, doc: The alignment is two to this power.}
      offset: {type: uleb32, default: 0, prefix: offset=}

    choices:
      BlockType:
        doc: What a block takes and gives.
        cases:
          empty: 0x40
          value: {bits: 0x.., syntax: "(result {ty})", operands: [{ty: {bits: 7..0, enum: ValType}}]}
          index: {syntax: "(type {index})", operands: [{index: {type: sleb33, reserved: ..-1}}]}

    formats:
      Block: {operands: [{ty: BlockType}]}
      # An access, by its width in bits, which is also its usual alignment.
      Mem8: {syntax: "{offset} {align}", operands: [{align: {type: align, default: 0}}, {offset: offset}]}
      Mem16: {syntax: "{offset} {align}", operands: [{align: {type: align, default: 1}}, {offset: offset}]}
      Mem32: {syntax: "{offset} {align}", operands: [{align: {type: align, default: 2}}, {offset: offset}]}
      Mem64: {syntax: "{offset} {align}", operands: [{align: {type: align, default: 3}}, {offset: offset}]}
      Mem128: {syntax: "{offset} {align}", operands: [{align: {type: align, default: 4}}, {offset: offset}]}
      Lane8: {syntax: "{offset} {align} {lane}", operands: [{align: {type: align, default: 0}}, {offset: offset}]}
      Lane16: {syntax: "{offset} {align} {lane}", operands: [{align: {type: align, default: 1}}, {offset: offset}]}
      Lane32: {syntax: "{offset} {align} {lane}", operands: [{align: {type: align, default: 2}}, {offset: offset}]}
      Lane64: {syntax: "{offset} {align} {lane}", operands: [{align: {type: align, default: 3}}, {offset: offset}]}

    instructions:
      # Control
      unreachable: 0x00
      nop: 0x01
      block: {bits: 0x02, format: Block}
      loop: {bits: 0x03, format: Block}
      if: {bits: 0x04, format: Block}
      else: 0x05
      end: 0x0B
      br: {bits: 0x0C, syntax: "{label}"}
      br_if: {bits: 0x0D, syntax: "{label}"}
      br_table: {bits: 0x0E, syntax: "{labels} {fallback}", operands: [{labels: {type: label, count: uleb32}}, {fallback: label}]}
      return: 0x0F
      call: {bits: 0x10, syntax: "{function}"}
      call_indirect: {bits: 0x11, syntax: "{table} (type {ty})", operands: [{ty: uleb32}, {table: {type: uleb32, default: 0}}]}

      # The stack, variables and references
      drop: 0x1A
      select: 0x1B
      typed_select: {bits: 0x1C, mnemonic: select, syntax: "(result {types})", operands: [{types: {type: u8, enum: ValType, count: uleb32}}]}
      local.get: {bits: 0x20, syntax: "{local}"}
      local.set: {bits: 0x21, syntax: "{local}"}
      local.tee: {bits: 0x22, syntax: "{local}"}
      global.get: {bits: 0x23, syntax: "{global}"}
      global.set: {bits: 0x24, syntax: "{global}"}
      ref.null: {bits: 0xD0, operands: [{ty: {type: u8, enum: HeapType}}]}
      ref.is_null: 0xD1
      ref.func: {bits: 0xD2, syntax: "{function}"}

      # Tables
      table.get: {bits: 0x25, syntax: "{table}"}
      table.set: {bits: 0x26, syntax: "{table}"}
      table.init: {bits: 0xFC, subopcode: 12, syntax: "{table} {element}", operands: [{element: element}, {table: table}]}
      elem.drop: {bits: 0xFC, subopcode: 13, syntax: "{element}"}
      table.copy: {bits: 0xFC, subopcode: 14, syntax: "{destination} {source}", operands: [{destination: table}, {source: table}]}
      table.grow: {bits: 0xFC, subopcode: 15, syntax: "{table}"}
      table.size: {bits: 0xFC, subopcode: 16, syntax: "{table}"}
      table.fill: {bits: 0xFC, subopcode: 17, syntax: "{table}"}

      # Memory
      i32.load: {bits: 0x28, format: Mem32}
      i64.load: {bits: 0x29, format: Mem64}
      f32.load: {bits: 0x2A, format: Mem32}
      f64.load: {bits: 0x2B, format: Mem64}
      i32.load8_s: {bits: 0x2C, format: Mem8}
      i32.load8_u: {bits: 0x2D, format: Mem8}
      i32.load16_s: {bits: 0x2E, format: Mem16}
      i32.load16_u: {bits: 0x2F, format: Mem16}
      i64.load8_s: {bits: 0x30, format: Mem8}
      i64.load8_u: {bits: 0x31, format: Mem8}
      i64.load16_s: {bits: 0x32, format: Mem16}
      i64.load16_u: {bits: 0x33, format: Mem16}
      i64.load32_s: {bits: 0x34, format: Mem32}
      i64.load32_u: {bits: 0x35, format: Mem32}
      i32.store: {bits: 0x36, format: Mem32}
      i64.store: {bits: 0x37, format: Mem64}
      f32.store: {bits: 0x38, format: Mem32}
      f64.store: {bits: 0x39, format: Mem64}
      i32.store8: {bits: 0x3A, format: Mem8}
      i32.store16: {bits: 0x3B, format: Mem16}
      i64.store8: {bits: 0x3C, format: Mem8}
      i64.store16: {bits: 0x3D, format: Mem16}
      i64.store32: {bits: 0x3E, format: Mem32}
      memory.size: {bits: 0x3F, syntax: "{memory}"}
      memory.grow: {bits: 0x40, syntax: "{memory}"}
      memory.init: {bits: 0xFC, subopcode: 8, syntax: "{memory} {data}", operands: [{data: data}, {memory: memory}]}
      data.drop: {bits: 0xFC, subopcode: 9, syntax: "{data}"}
      memory.copy: {bits: 0xFC, subopcode: 10, syntax: "{destination} {source}", operands: [{destination: memory}, {source: memory}]}
      memory.fill: {bits: 0xFC, subopcode: 11, syntax: "{memory}"}

      # Numbers
      i32.const: {bits: 0x41, operands: [{value: {type: sleb32, any_sign: true}}]}
      i64.const: {bits: 0x42, operands: [{value: {type: sleb64, any_sign: true}}]}
      f32.const: {bits: 0x43, operands: [{value: f32}]}
      f64.const: {bits: 0x44, operands: [{value: f64}]}
      i32.eqz: 0x45
      i32.eq: 0x46
      i32.ne: 0x47
      i32.lt_s: 0x48
      i32.lt_u: 0x49
      i32.gt_s: 0x4A
      i32.gt_u: 0x4B
      i32.le_s: 0x4C
      i32.le_u: 0x4D
      i32.ge_s: 0x4E
      i32.ge_u: 0x4F
      i64.eqz: 0x50
      i64.eq: 0x51
      i64.ne: 0x52
      i64.lt_s: 0x53
      i64.lt_u: 0x54
      i64.gt_s: 0x55
      i64.gt_u: 0x56
      i64.le_s: 0x57
      i64.le_u: 0x58
      i64.ge_s: 0x59
      i64.ge_u: 0x5A
      f32.eq: 0x5B
      f32.ne: 0x5C
      f32.lt: 0x5D
      f32.gt: 0x5E
      f32.le: 0x5F
      f32.ge: 0x60
      f64.eq: 0x61
      f64.ne: 0x62
      f64.lt: 0x63
      f64.gt: 0x64
      f64.le: 0x65
      f64.ge: 0x66
      i32.clz: 0x67
      i32.ctz: 0x68
      i32.popcnt: 0x69
      i32.add: 0x6A
      i32.sub: 0x6B
      i32.mul: 0x6C
      i32.div_s: 0x6D
      i32.div_u: 0x6E
      i32.rem_s: 0x6F
      i32.rem_u: 0x70
      i32.and: 0x71
      i32.or: 0x72
      i32.xor: 0x73
      i32.shl: 0x74
      i32.shr_s: 0x75
      i32.shr_u: 0x76
      i32.rotl: 0x77
      i32.rotr: 0x78
      i64.clz: 0x79
      i64.ctz: 0x7A
      i64.popcnt: 0x7B
      i64.add: 0x7C
      i64.sub: 0x7D
      i64.mul: 0x7E
      i64.div_s: 0x7F
      i64.div_u: 0x80
      i64.rem_s: 0x81
      i64.rem_u: 0x82
      i64.and: 0x83
      i64.or: 0x84
      i64.xor: 0x85
      i64.shl: 0x86
      i64.shr_s: 0x87
      i64.shr_u: 0x88
      i64.rotl: 0x89
      i64.rotr: 0x8A
      f32.abs: 0x8B
      f32.neg: 0x8C
      f32.ceil: 0x8D
      f32.floor: 0x8E
      f32.trunc: 0x8F
      f32.nearest: 0x90
      f32.sqrt: 0x91
      f32.add: 0x92
      f32.sub: 0x93
      f32.mul: 0x94
      f32.div: 0x95
      f32.min: 0x96
      f32.max: 0x97
      f32.copysign: 0x98
      f64.abs: 0x99
      f64.neg: 0x9A
      f64.ceil: 0x9B
      f64.floor: 0x9C
      f64.trunc: 0x9D
      f64.nearest: 0x9E
      f64.sqrt: 0x9F
      f64.add: 0xA0
      f64.sub: 0xA1
      f64.mul: 0xA2
      f64.div: 0xA3
      f64.min: 0xA4
      f64.max: 0xA5
      f64.copysign: 0xA6

      # Conversions
      i32.wrap_i64: 0xA7
      i32.trunc_f32_s: 0xA8
      i32.trunc_f32_u: 0xA9
      i32.trunc_f64_s: 0xAA
      i32.trunc_f64_u: 0xAB
      i64.extend_i32_s: 0xAC
      i64.extend_i32_u: 0xAD
      i64.trunc_f32_s: 0xAE
      i64.trunc_f32_u: 0xAF
      i64.trunc_f64_s: 0xB0
      i64.trunc_f64_u: 0xB1
      f32.convert_i32_s: 0xB2
      f32.convert_i32_u: 0xB3
      f32.convert_i64_s: 0xB4
      f32.convert_i64_u: 0xB5
      f32.demote_f64: 0xB6
      f64.convert_i32_s: 0xB7
      f64.convert_i32_u: 0xB8
      f64.convert_i64_s: 0xB9
      f64.convert_i64_u: 0xBA
      f64.promote_f32: 0xBB
      i32.reinterpret_f32: 0xBC
      i64.reinterpret_f64: 0xBD
      f32.reinterpret_i32: 0xBE
      f64.reinterpret_i64: 0xBF
      i32.extend8_s: 0xC0
      i32.extend16_s: 0xC1
      i64.extend8_s: 0xC2
      i64.extend16_s: 0xC3
      i64.extend32_s: 0xC4
      i32.trunc_sat_f32_s: {bits: 0xFC, subopcode: 0}
      i32.trunc_sat_f32_u: {bits: 0xFC, subopcode: 1}
      i32.trunc_sat_f64_s: {bits: 0xFC, subopcode: 2}
      i32.trunc_sat_f64_u: {bits: 0xFC, subopcode: 3}
      i64.trunc_sat_f32_s: {bits: 0xFC, subopcode: 4}
      i64.trunc_sat_f32_u: {bits: 0xFC, subopcode: 5}
      i64.trunc_sat_f64_s: {bits: 0xFC, subopcode: 6}
      i64.trunc_sat_f64_u: {bits: 0xFC, subopcode: 7}

      # Vectors
      v128.load: {bits: 0xFD, subopcode: 0, format: Mem128}
      v128.load8x8_s: {bits: 0xFD, subopcode: 1, format: Mem64}
      v128.load8x8_u: {bits: 0xFD, subopcode: 2, format: Mem64}
      v128.load16x4_s: {bits: 0xFD, subopcode: 3, format: Mem64}
      v128.load16x4_u: {bits: 0xFD, subopcode: 4, format: Mem64}
      v128.load32x2_s: {bits: 0xFD, subopcode: 5, format: Mem64}
      v128.load32x2_u: {bits: 0xFD, subopcode: 6, format: Mem64}
      v128.load8_splat: {bits: 0xFD, subopcode: 7, format: Mem8}
      v128.load16_splat: {bits: 0xFD, subopcode: 8, format: Mem16}
      v128.load32_splat: {bits: 0xFD, subopcode: 9, format: Mem32}
      v128.load64_splat: {bits: 0xFD, subopcode: 10, format: Mem64}
      v128.store: {bits: 0xFD, subopcode: 11, format: Mem128}
      v128.const: {bits: 0xFD, subopcode: 12, syntax: "i32x4 {lanes}", operands: [{lanes: {type: u32, count: 4, hex: 8, any_sign: true}}]}
      i8x16.shuffle: {bits: 0xFD, subopcode: 13, operands: [{lanes: {type: lane, count: 16}}]}
      i8x16.swizzle: {bits: 0xFD, subopcode: 14}
      i8x16.splat: {bits: 0xFD, subopcode: 15}
      i16x8.splat: {bits: 0xFD, subopcode: 16}
      i32x4.splat: {bits: 0xFD, subopcode: 17}
      i64x2.splat: {bits: 0xFD, subopcode: 18}
      f32x4.splat: {bits: 0xFD, subopcode: 19}
      f64x2.splat: {bits: 0xFD, subopcode: 20}
      i8x16.extract_lane_s: {bits: 0xFD, subopcode: 21, syntax: "{lane}"}
      i8x16.extract_lane_u: {bits: 0xFD, subopcode: 22, syntax: "{lane}"}
      i8x16.replace_lane: {bits: 0xFD, subopcode: 23, syntax: "{lane}"}
      i16x8.extract_lane_s: {bits: 0xFD, subopcode: 24, syntax: "{lane}"}
      i16x8.extract_lane_u: {bits: 0xFD, subopcode: 25, syntax: "{lane}"}
      i16x8.replace_lane: {bits: 0xFD, subopcode: 26, syntax: "{lane}"}
      i32x4.extract_lane: {bits: 0xFD, subopcode: 27, syntax: "{lane}"}
      i32x4.replace_lane: {bits: 0xFD, subopcode: 28, syntax: "{lane}"}
      i64x2.extract_lane: {bits: 0xFD, subopcode: 29, syntax: "{lane}"}
      i64x2.replace_lane: {bits: 0xFD, subopcode: 30, syntax: "{lane}"}
      f32x4.extract_lane: {bits: 0xFD, subopcode: 31, syntax: "{lane}"}
      f32x4.replace_lane: {bits: 0xFD, subopcode: 32, syntax: "{lane}"}
      f64x2.extract_lane: {bits: 0xFD, subopcode: 33, syntax: "{lane}"}
      f64x2.replace_lane: {bits: 0xFD, subopcode: 34, syntax: "{lane}"}
      i8x16.eq: {bits: 0xFD, subopcode: 35}
      i8x16.ne: {bits: 0xFD, subopcode: 36}
      i8x16.lt_s: {bits: 0xFD, subopcode: 37}
      i8x16.lt_u: {bits: 0xFD, subopcode: 38}
      i8x16.gt_s: {bits: 0xFD, subopcode: 39}
      i8x16.gt_u: {bits: 0xFD, subopcode: 40}
      i8x16.le_s: {bits: 0xFD, subopcode: 41}
      i8x16.le_u: {bits: 0xFD, subopcode: 42}
      i8x16.ge_s: {bits: 0xFD, subopcode: 43}
      i8x16.ge_u: {bits: 0xFD, subopcode: 44}
      i16x8.eq: {bits: 0xFD, subopcode: 45}
      i16x8.ne: {bits: 0xFD, subopcode: 46}
      i16x8.lt_s: {bits: 0xFD, subopcode: 47}
      i16x8.lt_u: {bits: 0xFD, subopcode: 48}
      i16x8.gt_s: {bits: 0xFD, subopcode: 49}
      i16x8.gt_u: {bits: 0xFD, subopcode: 50}
      i16x8.le_s: {bits: 0xFD, subopcode: 51}
      i16x8.le_u: {bits: 0xFD, subopcode: 52}
      i16x8.ge_s: {bits: 0xFD, subopcode: 53}
      i16x8.ge_u: {bits: 0xFD, subopcode: 54}
      i32x4.eq: {bits: 0xFD, subopcode: 55}
      i32x4.ne: {bits: 0xFD, subopcode: 56}
      i32x4.lt_s: {bits: 0xFD, subopcode: 57}
      i32x4.lt_u: {bits: 0xFD, subopcode: 58}
      i32x4.gt_s: {bits: 0xFD, subopcode: 59}
      i32x4.gt_u: {bits: 0xFD, subopcode: 60}
      i32x4.le_s: {bits: 0xFD, subopcode: 61}
      i32x4.le_u: {bits: 0xFD, subopcode: 62}
      i32x4.ge_s: {bits: 0xFD, subopcode: 63}
      i32x4.ge_u: {bits: 0xFD, subopcode: 64}
      f32x4.eq: {bits: 0xFD, subopcode: 65}
      f32x4.ne: {bits: 0xFD, subopcode: 66}
      f32x4.lt: {bits: 0xFD, subopcode: 67}
      f32x4.gt: {bits: 0xFD, subopcode: 68}
      f32x4.le: {bits: 0xFD, subopcode: 69}
      f32x4.ge: {bits: 0xFD, subopcode: 70}
      f64x2.eq: {bits: 0xFD, subopcode: 71}
      f64x2.ne: {bits: 0xFD, subopcode: 72}
      f64x2.lt: {bits: 0xFD, subopcode: 73}
      f64x2.gt: {bits: 0xFD, subopcode: 74}
      f64x2.le: {bits: 0xFD, subopcode: 75}
      f64x2.ge: {bits: 0xFD, subopcode: 76}
      v128.not: {bits: 0xFD, subopcode: 77}
      v128.and: {bits: 0xFD, subopcode: 78}
      v128.andnot: {bits: 0xFD, subopcode: 79}
      v128.or: {bits: 0xFD, subopcode: 80}
      v128.xor: {bits: 0xFD, subopcode: 81}
      v128.bitselect: {bits: 0xFD, subopcode: 82}
      v128.any_true: {bits: 0xFD, subopcode: 83}
      v128.load8_lane: {bits: 0xFD, subopcode: 84, format: Lane8}
      v128.load16_lane: {bits: 0xFD, subopcode: 85, format: Lane16}
      v128.load32_lane: {bits: 0xFD, subopcode: 86, format: Lane32}
      v128.load64_lane: {bits: 0xFD, subopcode: 87, format: Lane64}
      v128.store8_lane: {bits: 0xFD, subopcode: 88, format: Lane8}
      v128.store16_lane: {bits: 0xFD, subopcode: 89, format: Lane16}
      v128.store32_lane: {bits: 0xFD, subopcode: 90, format: Lane32}
      v128.store64_lane: {bits: 0xFD, subopcode: 91, format: Lane64}
      v128.load32_zero: {bits: 0xFD, subopcode: 92, format: Mem32}
      v128.load64_zero: {bits: 0xFD, subopcode: 93, format: Mem64}
      f32x4.demote_f64x2_zero: {bits: 0xFD, subopcode: 94}
      f64x2.promote_low_f32x4: {bits: 0xFD, subopcode: 95}
      i8x16.abs: {bits: 0xFD, subopcode: 96}
      i8x16.neg: {bits: 0xFD, subopcode: 97}
      i8x16.popcnt: {bits: 0xFD, subopcode: 98}
      i8x16.all_true: {bits: 0xFD, subopcode: 99}
      i8x16.bitmask: {bits: 0xFD, subopcode: 100}
      i8x16.narrow_i16x8_s: {bits: 0xFD, subopcode: 101}
      i8x16.narrow_i16x8_u: {bits: 0xFD, subopcode: 102}
      f32x4.ceil: {bits: 0xFD, subopcode: 103}
      f32x4.floor: {bits: 0xFD, subopcode: 104}
      f32x4.trunc: {bits: 0xFD, subopcode: 105}
      f32x4.nearest: {bits: 0xFD, subopcode: 106}
      i8x16.shl: {bits: 0xFD, subopcode: 107}
      i8x16.shr_s: {bits: 0xFD, subopcode: 108}
      i8x16.shr_u: {bits: 0xFD, subopcode: 109}
      i8x16.add: {bits: 0xFD, subopcode: 110}
      i8x16.add_sat_s: {bits: 0xFD, subopcode: 111}
      i8x16.add_sat_u: {bits: 0xFD, subopcode: 112}
      i8x16.sub: {bits: 0xFD, subopcode: 113}
      i8x16.sub_sat_s: {bits: 0xFD, subopcode: 114}
      i8x16.sub_sat_u: {bits: 0xFD, subopcode: 115}
      f64x2.ceil: {bits: 0xFD, subopcode: 116}
      f64x2.floor: {bits: 0xFD, subopcode: 117}
      i8x16.min_s: {bits: 0xFD, subopcode: 118}
      i8x16.min_u: {bits: 0xFD, subopcode: 119}
      i8x16.max_s: {bits: 0xFD, subopcode: 120}
      i8x16.max_u: {bits: 0xFD, subopcode: 121}
      f64x2.trunc: {bits: 0xFD, subopcode: 122}
      i8x16.avgr_u: {bits: 0xFD, subopcode: 123}
      i16x8.extadd_pairwise_i8x16_s: {bits: 0xFD, subopcode: 124}
      i16x8.extadd_pairwise_i8x16_u: {bits: 0xFD, subopcode: 125}
      i32x4.extadd_pairwise_i16x8_s: {bits: 0xFD, subopcode: 126}
      i32x4.extadd_pairwise_i16x8_u: {bits: 0xFD, subopcode: 127}
      i16x8.abs: {bits: 0xFD, subopcode: 128}
      i16x8.neg: {bits: 0xFD, subopcode: 129}
      i16x8.q15mulr_sat_s: {bits: 0xFD, subopcode: 130}
      i16x8.all_true: {bits: 0xFD, subopcode: 131}
      i16x8.bitmask: {bits: 0xFD, subopcode: 132}
      i16x8.narrow_i32x4_s: {bits: 0xFD, subopcode: 133}
      i16x8.narrow_i32x4_u: {bits: 0xFD, subopcode: 134}
      i16x8.extend_low_i8x16_s: {bits: 0xFD, subopcode: 135}
      i16x8.extend_high_i8x16_s: {bits: 0xFD, subopcode: 136}
      i16x8.extend_low_i8x16_u: {bits: 0xFD, subopcode: 137}
      i16x8.extend_high_i8x16_u: {bits: 0xFD, subopcode: 138}
      i16x8.shl: {bits: 0xFD, subopcode: 139}
      i16x8.shr_s: {bits: 0xFD, subopcode: 140}
      i16x8.shr_u: {bits: 0xFD, subopcode: 141}
      i16x8.add: {bits: 0xFD, subopcode: 142}
      i16x8.add_sat_s: {bits: 0xFD, subopcode: 143}
      i16x8.add_sat_u: {bits: 0xFD, subopcode: 144}
      i16x8.sub: {bits: 0xFD, subopcode: 145}
      i16x8.sub_sat_s: {bits: 0xFD, subopcode: 146}
      i16x8.sub_sat_u: {bits: 0xFD, subopcode: 147}
      f64x2.nearest: {bits: 0xFD, subopcode: 148}
      i16x8.mul: {bits: 0xFD, subopcode: 149}
      i16x8.min_s: {bits: 0xFD, subopcode: 150}
      i16x8.min_u: {bits: 0xFD, subopcode: 151}
      i16x8.max_s: {bits: 0xFD, subopcode: 152}
      i16x8.max_u: {bits: 0xFD, subopcode: 153}
      i16x8.avgr_u: {bits: 0xFD, subopcode: 155}
      i16x8.extmul_low_i8x16_s: {bits: 0xFD, subopcode: 156}
      i16x8.extmul_high_i8x16_s: {bits: 0xFD, subopcode: 157}
      i16x8.extmul_low_i8x16_u: {bits: 0xFD, subopcode: 158}
      i16x8.extmul_high_i8x16_u: {bits: 0xFD, subopcode: 159}
      i32x4.abs: {bits: 0xFD, subopcode: 160}
      i32x4.neg: {bits: 0xFD, subopcode: 161}
      i32x4.all_true: {bits: 0xFD, subopcode: 163}
      i32x4.bitmask: {bits: 0xFD, subopcode: 164}
      i32x4.extend_low_i16x8_s: {bits: 0xFD, subopcode: 167}
      i32x4.extend_high_i16x8_s: {bits: 0xFD, subopcode: 168}
      i32x4.extend_low_i16x8_u: {bits: 0xFD, subopcode: 169}
      i32x4.extend_high_i16x8_u: {bits: 0xFD, subopcode: 170}
      i32x4.shl: {bits: 0xFD, subopcode: 171}
      i32x4.shr_s: {bits: 0xFD, subopcode: 172}
      i32x4.shr_u: {bits: 0xFD, subopcode: 173}
      i32x4.add: {bits: 0xFD, subopcode: 174}
      i32x4.sub: {bits: 0xFD, subopcode: 177}
      i32x4.mul: {bits: 0xFD, subopcode: 181}
      i32x4.min_s: {bits: 0xFD, subopcode: 182}
      i32x4.min_u: {bits: 0xFD, subopcode: 183}
      i32x4.max_s: {bits: 0xFD, subopcode: 184}
      i32x4.max_u: {bits: 0xFD, subopcode: 185}
      i32x4.dot_i16x8_s: {bits: 0xFD, subopcode: 186}
      i32x4.extmul_low_i16x8_s: {bits: 0xFD, subopcode: 188}
      i32x4.extmul_high_i16x8_s: {bits: 0xFD, subopcode: 189}
      i32x4.extmul_low_i16x8_u: {bits: 0xFD, subopcode: 190}
      i32x4.extmul_high_i16x8_u: {bits: 0xFD, subopcode: 191}
      i64x2.abs: {bits: 0xFD, subopcode: 192}
      i64x2.neg: {bits: 0xFD, subopcode: 193}
      i64x2.all_true: {bits: 0xFD, subopcode: 195}
      i64x2.bitmask: {bits: 0xFD, subopcode: 196}
      i64x2.extend_low_i32x4_s: {bits: 0xFD, subopcode: 199}
      i64x2.extend_high_i32x4_s: {bits: 0xFD, subopcode: 200}
      i64x2.extend_low_i32x4_u: {bits: 0xFD, subopcode: 201}
      i64x2.extend_high_i32x4_u: {bits: 0xFD, subopcode: 202}
      i64x2.shl: {bits: 0xFD, subopcode: 203}
      i64x2.shr_s: {bits: 0xFD, subopcode: 204}
      i64x2.shr_u: {bits: 0xFD, subopcode: 205}
      i64x2.add: {bits: 0xFD, subopcode: 206}
      i64x2.sub: {bits: 0xFD, subopcode: 209}
      i64x2.mul: {bits: 0xFD, subopcode: 213}
      i64x2.eq: {bits: 0xFD, subopcode: 214}
      i64x2.ne: {bits: 0xFD, subopcode: 215}
      i64x2.lt_s: {bits: 0xFD, subopcode: 216}
      i64x2.gt_s: {bits: 0xFD, subopcode: 217}
      i64x2.le_s: {bits: 0xFD, subopcode: 218}
      i64x2.ge_s: {bits: 0xFD, subopcode: 219}
      i64x2.extmul_low_i32x4_s: {bits: 0xFD, subopcode: 220}
      i64x2.extmul_high_i32x4_s: {bits: 0xFD, subopcode: 221}
      i64x2.extmul_low_i32x4_u: {bits: 0xFD, subopcode: 222}
      i64x2.extmul_high_i32x4_u: {bits: 0xFD, subopcode: 223}
      f32x4.abs: {bits: 0xFD, subopcode: 224}
      f32x4.neg: {bits: 0xFD, subopcode: 225}
      f32x4.sqrt: {bits: 0xFD, subopcode: 227}
      f32x4.add: {bits: 0xFD, subopcode: 228}
      f32x4.sub: {bits: 0xFD, subopcode: 229}
      f32x4.mul: {bits: 0xFD, subopcode: 230}
      f32x4.div: {bits: 0xFD, subopcode: 231}
      f32x4.min: {bits: 0xFD, subopcode: 232}
      f32x4.max: {bits: 0xFD, subopcode: 233}
      f32x4.pmin: {bits: 0xFD, subopcode: 234}
      f32x4.pmax: {bits: 0xFD, subopcode: 235}
      f64x2.abs: {bits: 0xFD, subopcode: 236}
      f64x2.neg: {bits: 0xFD, subopcode: 237}
      f64x2.sqrt: {bits: 0xFD, subopcode: 239}
      f64x2.add: {bits: 0xFD, subopcode: 240}
      f64x2.sub: {bits: 0xFD, subopcode: 241}
      f64x2.mul: {bits: 0xFD, subopcode: 242}
      f64x2.div: {bits: 0xFD, subopcode: 243}
      f64x2.min: {bits: 0xFD, subopcode: 244}
      f64x2.max: {bits: 0xFD, subopcode: 245}
      f64x2.pmin: {bits: 0xFD, subopcode: 246}
      f64x2.pmax: {bits: 0xFD, subopcode: 247}
      i32x4.trunc_sat_f32x4_s: {bits: 0xFD, subopcode: 248}
      i32x4.trunc_sat_f32x4_u: {bits: 0xFD, subopcode: 249}
      f32x4.convert_i32x4_s: {bits: 0xFD, subopcode: 250}
      f32x4.convert_i32x4_u: {bits: 0xFD, subopcode: 251}
      i32x4.trunc_sat_f64x2_s_zero: {bits: 0xFD, subopcode: 252}
      i32x4.trunc_sat_f64x2_u_zero: {bits: 0xFD, subopcode: 253}
      f64x2.convert_low_i32x4_s: {bits: 0xFD, subopcode: 254}
      f64x2.convert_low_i32x4_u: {bits: 0xFD, subopcode: 255}

    # The other shapes of `v128.const`.
    pseudo_instructions:
      i8x16.const:
        mnemonic: v128.const
        syntax: i8x16 {lanes}
        operands: [{lanes: {type: u8, count: 16, any_sign: true}}]
        means: [".byte 0xFD, 12", ".byte {lanes}"]
      i16x8.const:
        mnemonic: v128.const
        syntax: i16x8 {lanes}
        operands: [{lanes: {type: u16, count: 8, any_sign: true}}]
        means: [".byte 0xFD, 12", ".2byte {lanes}"]
      i64x2.const:
        mnemonic: v128.const
        syntax: i64x2 {lanes}
        operands: [{lanes: {type: u64, count: 2, any_sign: true}}]
        means: [".byte 0xFD, 12", ".8byte {lanes}"]
      f32x4.const:
        mnemonic: v128.const
        syntax: f32x4 {lanes}
        operands: [{lanes: {type: f32, count: 4}}]
        means: [".byte 0xFD, 12", ".float {lanes}"]
      f64x2.const:
        mnemonic: v128.const
        syntax: f64x2 {lanes}
        operands: [{lanes: {type: f64, count: 2}}]
        means: [".byte 0xFD, 12", ".double {lanes}"]
