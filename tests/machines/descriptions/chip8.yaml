# CHIP-8, in the syntax that Cowgod's reference made usual.
format: 1
api: chip8
machines:
  Chip8:
    byte_order: big
    enums:
      Register: [V0..9, VA, VB, VC, VD, VE, VF]
    operands:
      x: {bits: 11..8, enum: Register}
      y: {bits: 7..4, enum: Register}
      n: {bits: 3..0}
      byte: {bits: 7..0, hex: 2}
      address: {bits: 11..0, hex: 3}
      to: {type: address, target: address}
    formats:
      Byte: {syntax: "{x}, {byte}"}
      Pair: {syntax: "{x}, {y}"}
    instructions:
      SYS: {bits: 0x0..., syntax: "{address}"}
      CLS: {bits: 0x00E0, overrides: SYS}
      RET: {bits: 0x00EE, overrides: SYS}
      JP: {bits: 0x1..., syntax: "{to}"}
      CALL: {bits: 0x2..., syntax: "{to}"}
      SE_BYTE: {mnemonic: SE, bits: 0x3..., format: Byte}
      SNE_BYTE: {mnemonic: SNE, bits: 0x4..., format: Byte}
      SE: {bits: 0x5..0, format: Pair}
      LD_BYTE: {mnemonic: LD, bits: 0x6..., format: Byte}
      ADD_BYTE: {mnemonic: ADD, bits: 0x7..., format: Byte}
      LD: {bits: 0x8..0, format: Pair}
      OR: {bits: 0x8..1, format: Pair}
      AND: {bits: 0x8..2, format: Pair}
      XOR: {bits: 0x8..3, format: Pair}
      ADD: {bits: 0x8..4, format: Pair}
      SUB: {bits: 0x8..5, format: Pair}
      SHR: {bits: 0x8..6, format: Pair, operands: [{y: {type: y, default: V0}}]}
      SUBN: {bits: 0x8..7, format: Pair}
      SHL: {bits: 0x8..E, format: Pair, operands: [{y: {type: y, default: V0}}]}
      SNE: {bits: 0x9..0, format: Pair}
      LD_I: {mnemonic: LD, bits: 0xA..., syntax: "I, {address}"}
      JP_V0: {mnemonic: JP, bits: 0xB..., syntax: "V0, {address}"}
      RND: {bits: 0xC..., format: Byte}
      DRW: {bits: 0xD..., syntax: "{x}, {y}, {n}"}
      SKP: {bits: 0xE.9E, syntax: "{x}"}
      SKNP: {bits: 0xE.A1, syntax: "{x}"}
      GET_DELAY: {mnemonic: LD, bits: 0xF.07, syntax: "{x}, DT"}
      WAIT_KEY: {mnemonic: LD, bits: 0xF.0A, syntax: "{x}, K"}
      SET_DELAY: {mnemonic: LD, bits: 0xF.15, syntax: "DT, {x}"}
      SET_SOUND: {mnemonic: LD, bits: 0xF.18, syntax: "ST, {x}"}
      ADD_I: {mnemonic: ADD, bits: 0xF.1E, syntax: "I, {x}"}
      FONT: {mnemonic: LD, bits: 0xF.29, syntax: "F, {x}"}
      DECIMAL: {mnemonic: LD, bits: 0xF.33, syntax: "B, {x}"}
      STORE: {mnemonic: LD, bits: 0xF.55, syntax: "[I], {x}"}
      LOAD: {mnemonic: LD, bits: 0xF.65, syntax: "{x}, [I]"}
