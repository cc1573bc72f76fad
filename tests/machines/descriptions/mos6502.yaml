# The documented instructions of the 6502, in the syntax of ca65.
format: 1
api: mos6502
machines:
  Mos6502:
    hex_prefix: $
    here: "*"
    operands:
      value: {type: u8, hex: 2}
      zero_page: {type: u8, hex: 2}
      address: {type: u16, hex: 4}
    formats:
      Accumulator: {syntax: a}
      Immediate: {syntax: "#{value}"}
      ZeroPage: {syntax: "{zero_page}"}
      ZeroPageX: {syntax: "{zero_page},x"}
      ZeroPageY: {syntax: "{zero_page},y"}
      Absolute: {syntax: "{address}"}
      AbsoluteX: {syntax: "{address},x"}
      AbsoluteY: {syntax: "{address},y"}
      IndirectX: {syntax: "({zero_page},x)"}
      IndirectY: {syntax: "({zero_page}),y"}
      Jump: {operands: [{address: {type: address, target: address}}]}
      Branch: {operands: [{offset: {type: i8, target: from_end}}]}
    instructions:
      ora_indx: {mnemonic: ora, bits: 0x01, format: IndirectX}
      ora_zp: {mnemonic: ora, bits: 0x05, format: ZeroPage}
      ora_imm: {mnemonic: ora, bits: 0x09, format: Immediate}
      ora_abs: {mnemonic: ora, bits: 0x0D, format: Absolute}
      ora_indy: {mnemonic: ora, bits: 0x11, format: IndirectY}
      ora_zpx: {mnemonic: ora, bits: 0x15, format: ZeroPageX}
      ora_absy: {mnemonic: ora, bits: 0x19, format: AbsoluteY}
      ora_absx: {mnemonic: ora, bits: 0x1D, format: AbsoluteX}
      and_indx: {mnemonic: and, bits: 0x21, format: IndirectX}
      and_zp: {mnemonic: and, bits: 0x25, format: ZeroPage}
      and_imm: {mnemonic: and, bits: 0x29, format: Immediate}
      and_abs: {mnemonic: and, bits: 0x2D, format: Absolute}
      and_indy: {mnemonic: and, bits: 0x31, format: IndirectY}
      and_zpx: {mnemonic: and, bits: 0x35, format: ZeroPageX}
      and_absy: {mnemonic: and, bits: 0x39, format: AbsoluteY}
      and_absx: {mnemonic: and, bits: 0x3D, format: AbsoluteX}
      eor_indx: {mnemonic: eor, bits: 0x41, format: IndirectX}
      eor_zp: {mnemonic: eor, bits: 0x45, format: ZeroPage}
      eor_imm: {mnemonic: eor, bits: 0x49, format: Immediate}
      eor_abs: {mnemonic: eor, bits: 0x4D, format: Absolute}
      eor_indy: {mnemonic: eor, bits: 0x51, format: IndirectY}
      eor_zpx: {mnemonic: eor, bits: 0x55, format: ZeroPageX}
      eor_absy: {mnemonic: eor, bits: 0x59, format: AbsoluteY}
      eor_absx: {mnemonic: eor, bits: 0x5D, format: AbsoluteX}
      adc_indx: {mnemonic: adc, bits: 0x61, format: IndirectX}
      adc_zp: {mnemonic: adc, bits: 0x65, format: ZeroPage}
      adc_imm: {mnemonic: adc, bits: 0x69, format: Immediate}
      adc_abs: {mnemonic: adc, bits: 0x6D, format: Absolute}
      adc_indy: {mnemonic: adc, bits: 0x71, format: IndirectY}
      adc_zpx: {mnemonic: adc, bits: 0x75, format: ZeroPageX}
      adc_absy: {mnemonic: adc, bits: 0x79, format: AbsoluteY}
      adc_absx: {mnemonic: adc, bits: 0x7D, format: AbsoluteX}
      sta_indx: {mnemonic: sta, bits: 0x81, format: IndirectX}
      sta_zp: {mnemonic: sta, bits: 0x85, format: ZeroPage}
      sta_abs: {mnemonic: sta, bits: 0x8D, format: Absolute}
      sta_indy: {mnemonic: sta, bits: 0x91, format: IndirectY}
      sta_zpx: {mnemonic: sta, bits: 0x95, format: ZeroPageX}
      sta_absy: {mnemonic: sta, bits: 0x99, format: AbsoluteY}
      sta_absx: {mnemonic: sta, bits: 0x9D, format: AbsoluteX}
      lda_indx: {mnemonic: lda, bits: 0xA1, format: IndirectX}
      lda_zp: {mnemonic: lda, bits: 0xA5, format: ZeroPage}
      lda_imm: {mnemonic: lda, bits: 0xA9, format: Immediate}
      lda_abs: {mnemonic: lda, bits: 0xAD, format: Absolute}
      lda_indy: {mnemonic: lda, bits: 0xB1, format: IndirectY}
      lda_zpx: {mnemonic: lda, bits: 0xB5, format: ZeroPageX}
      lda_absy: {mnemonic: lda, bits: 0xB9, format: AbsoluteY}
      lda_absx: {mnemonic: lda, bits: 0xBD, format: AbsoluteX}
      cmp_indx: {mnemonic: cmp, bits: 0xC1, format: IndirectX}
      cmp_zp: {mnemonic: cmp, bits: 0xC5, format: ZeroPage}
      cmp_imm: {mnemonic: cmp, bits: 0xC9, format: Immediate}
      cmp_abs: {mnemonic: cmp, bits: 0xCD, format: Absolute}
      cmp_indy: {mnemonic: cmp, bits: 0xD1, format: IndirectY}
      cmp_zpx: {mnemonic: cmp, bits: 0xD5, format: ZeroPageX}
      cmp_absy: {mnemonic: cmp, bits: 0xD9, format: AbsoluteY}
      cmp_absx: {mnemonic: cmp, bits: 0xDD, format: AbsoluteX}
      sbc_indx: {mnemonic: sbc, bits: 0xE1, format: IndirectX}
      sbc_zp: {mnemonic: sbc, bits: 0xE5, format: ZeroPage}
      sbc_imm: {mnemonic: sbc, bits: 0xE9, format: Immediate}
      sbc_abs: {mnemonic: sbc, bits: 0xED, format: Absolute}
      sbc_indy: {mnemonic: sbc, bits: 0xF1, format: IndirectY}
      sbc_zpx: {mnemonic: sbc, bits: 0xF5, format: ZeroPageX}
      sbc_absy: {mnemonic: sbc, bits: 0xF9, format: AbsoluteY}
      sbc_absx: {mnemonic: sbc, bits: 0xFD, format: AbsoluteX}
      asl_zp: {mnemonic: asl, bits: 0x06, format: ZeroPage}
      asl_a: {mnemonic: asl, bits: 0x0A, format: Accumulator}
      asl_abs: {mnemonic: asl, bits: 0x0E, format: Absolute}
      asl_zpx: {mnemonic: asl, bits: 0x16, format: ZeroPageX}
      asl_absx: {mnemonic: asl, bits: 0x1E, format: AbsoluteX}
      rol_zp: {mnemonic: rol, bits: 0x26, format: ZeroPage}
      rol_a: {mnemonic: rol, bits: 0x2A, format: Accumulator}
      rol_abs: {mnemonic: rol, bits: 0x2E, format: Absolute}
      rol_zpx: {mnemonic: rol, bits: 0x36, format: ZeroPageX}
      rol_absx: {mnemonic: rol, bits: 0x3E, format: AbsoluteX}
      lsr_zp: {mnemonic: lsr, bits: 0x46, format: ZeroPage}
      lsr_a: {mnemonic: lsr, bits: 0x4A, format: Accumulator}
      lsr_abs: {mnemonic: lsr, bits: 0x4E, format: Absolute}
      lsr_zpx: {mnemonic: lsr, bits: 0x56, format: ZeroPageX}
      lsr_absx: {mnemonic: lsr, bits: 0x5E, format: AbsoluteX}
      ror_zp: {mnemonic: ror, bits: 0x66, format: ZeroPage}
      ror_a: {mnemonic: ror, bits: 0x6A, format: Accumulator}
      ror_abs: {mnemonic: ror, bits: 0x6E, format: Absolute}
      ror_zpx: {mnemonic: ror, bits: 0x76, format: ZeroPageX}
      ror_absx: {mnemonic: ror, bits: 0x7E, format: AbsoluteX}
      stx_zp: {mnemonic: stx, bits: 0x86, format: ZeroPage}
      stx_abs: {mnemonic: stx, bits: 0x8E, format: Absolute}
      stx_zpy: {mnemonic: stx, bits: 0x96, format: ZeroPageY}
      ldx_imm: {mnemonic: ldx, bits: 0xA2, format: Immediate}
      ldx_zp: {mnemonic: ldx, bits: 0xA6, format: ZeroPage}
      ldx_abs: {mnemonic: ldx, bits: 0xAE, format: Absolute}
      ldx_zpy: {mnemonic: ldx, bits: 0xB6, format: ZeroPageY}
      ldx_absy: {mnemonic: ldx, bits: 0xBE, format: AbsoluteY}
      dec_zp: {mnemonic: dec, bits: 0xC6, format: ZeroPage}
      dec_abs: {mnemonic: dec, bits: 0xCE, format: Absolute}
      dec_zpx: {mnemonic: dec, bits: 0xD6, format: ZeroPageX}
      dec_absx: {mnemonic: dec, bits: 0xDE, format: AbsoluteX}
      inc_zp: {mnemonic: inc, bits: 0xE6, format: ZeroPage}
      inc_abs: {mnemonic: inc, bits: 0xEE, format: Absolute}
      inc_zpx: {mnemonic: inc, bits: 0xF6, format: ZeroPageX}
      inc_absx: {mnemonic: inc, bits: 0xFE, format: AbsoluteX}
      bit_zp: {mnemonic: bit, bits: 0x24, format: ZeroPage}
      bit_abs: {mnemonic: bit, bits: 0x2C, format: Absolute}
      sty_zp: {mnemonic: sty, bits: 0x84, format: ZeroPage}
      sty_abs: {mnemonic: sty, bits: 0x8C, format: Absolute}
      sty_zpx: {mnemonic: sty, bits: 0x94, format: ZeroPageX}
      ldy_imm: {mnemonic: ldy, bits: 0xA0, format: Immediate}
      ldy_zp: {mnemonic: ldy, bits: 0xA4, format: ZeroPage}
      ldy_abs: {mnemonic: ldy, bits: 0xAC, format: Absolute}
      ldy_zpx: {mnemonic: ldy, bits: 0xB4, format: ZeroPageX}
      ldy_absx: {mnemonic: ldy, bits: 0xBC, format: AbsoluteX}
      cpy_imm: {mnemonic: cpy, bits: 0xC0, format: Immediate}
      cpy_zp: {mnemonic: cpy, bits: 0xC4, format: ZeroPage}
      cpy_abs: {mnemonic: cpy, bits: 0xCC, format: Absolute}
      cpx_imm: {mnemonic: cpx, bits: 0xE0, format: Immediate}
      cpx_zp: {mnemonic: cpx, bits: 0xE4, format: ZeroPage}
      cpx_abs: {mnemonic: cpx, bits: 0xEC, format: Absolute}
      bpl: {bits: 0x10, format: Branch}
      bmi: {bits: 0x30, format: Branch}
      bvc: {bits: 0x50, format: Branch}
      bvs: {bits: 0x70, format: Branch}
      bcc: {bits: 0x90, format: Branch}
      bcs: {bits: 0xB0, format: Branch}
      bne: {bits: 0xD0, format: Branch}
      beq: {bits: 0xF0, format: Branch}
      jmp: {bits: 0x4C, format: Jump}
      jsr: {bits: 0x20, format: Jump}
      jmp_ind: {mnemonic: jmp, bits: 0x6C, syntax: "({address})"}
      php: 0x08
      clc: 0x18
      plp: 0x28
      sec: 0x38
      pha: 0x48
      cli: 0x58
      pla: 0x68
      sei: 0x78
      dey: 0x88
      tya: 0x98
      tay: 0xA8
      clv: 0xB8
      iny: 0xC8
      cld: 0xD8
      inx: 0xE8
      sed: 0xF8
      brk: 0x00
      rti: 0x40
      rts: 0x60
      txa: 0x8A
      txs: 0x9A
      tax: 0xAA
      tsx: 0xBA
      dex: 0xCA
      nop: 0xEA
