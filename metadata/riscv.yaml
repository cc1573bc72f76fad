# RISC-V for 64 bits, written from the specifications: RV64GC with Zba, Zbb and Zbs.
# Patterns are grouped as the specification draws them. Text is that of LLVM and GNU.
# Pseudo-instructions are assembled, and never printed.
format: 1
api: riscv
doc: Decodes, encodes and prints the instructions of RV64GC, Zba, Zbb and Zbs.
machines:
  RiscV:
    comment: "#"
    lengths:
      - {bits: ". 0111111", size: 8}
      - {bits: ".. 011111", size: 6}
      - {bits: "... 11111", size: 2}  # The longer lengths are not ratified.
      - {bits: "...... 11", size: 4}
      - {size: 2}

    enums:
      XReg:
        doc: An integer register.
        values: {zero: 0, ra: 1, sp: 2, gp: 3, tp: 4, t0..2: 5, s0..1: 8, a0..7: 10, s2..11: 18,
                 t3..6: 28, x0..31: 0, fp: 8}
      FReg:
        doc: A floating-point register.
        values: {ft0..7: 0, fs0..1: 8, fa0..7: 10, fs2..11: 18, ft8..11: 28, f0..31: 0}
      Rounding:
        doc: A rounding mode. `dyn` is the one in the register `frm`.
        values: {rne: 0, rtz: 1, rdn: 2, rup: 3, rmm: 4, dyn: 7}
      Ordering:
        doc: Whether an atomic access releases, acquires, or does both.
        values: [relaxed, rl, aq, aqrl]
      Accesses:
        doc: What a fence orders, of input, output, reads and writes.
        values: ["0", w, r, rw, o, ow, or, orw, i, iw, ir, irw, io, iow, ior, iorw]
      Csr:
        doc: A control and status register.
        open: true
        values: {
          # Unprivileged
          fflags: 0x001, frm: 0x002, fcsr: 0x003, vstart: 0x008, vxsat: 0x009, vxrm: 0x00A,
          vcsr: 0x00F, ssp: 0x011, seed: 0x015, jvt: 0x017, cycle: 0xC00, time: 0xC01,
          instret: 0xC02, hpmcounter3..31: 0xC03, vl: 0xC20, vtype: 0xC21, vlenb: 0xC22,
          # Supervisor
          sstatus: 0x100, sie: 0x104, stvec: 0x105, scounteren: 0x106, senvcfg: 0x10A,
          sstateen0..3: 0x10C, scountinhibit: 0x120, sscratch: 0x140, sepc: 0x141,
          scause: 0x142, stval: 0x143, sip: 0x144, stimecmp: 0x14D, siselect: 0x150,
          sireg: 0x151, sireg2..3: 0x152, sireg4..6: 0x155, stopei: 0x15C, satp: 0x180,
          srmcfg: 0x181, scontext: 0x5A8, scountovf: 0xDA0, stopi: 0xDB0,
          # Virtual supervisor
          vsstatus: 0x200, vsie: 0x204, vstvec: 0x205, vsscratch: 0x240, vsepc: 0x241,
          vscause: 0x242, vstval: 0x243, vsip: 0x244, vstimecmp: 0x24D, vsiselect: 0x250,
          vsireg: 0x251, vsireg2..3: 0x252, vsireg4..6: 0x255, vstopei: 0x25C, vsatp: 0x280,
          vstopi: 0xEB0,
          # Hypervisor
          hstatus: 0x600, hedeleg: 0x602, hideleg: 0x603, hie: 0x604, htimedelta: 0x605,
          hcounteren: 0x606, hgeie: 0x607, hvien: 0x608, hvictl: 0x609, henvcfg: 0x60A,
          hstateen0..3: 0x60C, htval: 0x643, hip: 0x644, hvip: 0x645, hviprio1..2: 0x646,
          htinst: 0x64A, hgatp: 0x680, hcontext: 0x6A8, hgeip: 0xE12,
          # Machine
          mstatus: 0x300, misa: 0x301, medeleg: 0x302, mideleg: 0x303, mie: 0x304,
          mtvec: 0x305, mcounteren: 0x306, mvien: 0x308, mvip: 0x309, menvcfg: 0x30A,
          mstateen0..3: 0x30C, mcountinhibit: 0x320, mhpmevent3..31: 0x323, mscratch: 0x340,
          mepc: 0x341, mcause: 0x342, mtval: 0x343, mip: 0x344, mtinst: 0x34A, mtval2: 0x34B,
          miselect: 0x350, mireg: 0x351, mireg2..3: 0x352, mireg4..6: 0x355, mtopei: 0x35C,
          pmpcfg0: 0x3A0, pmpcfg2: 0x3A2, pmpcfg4: 0x3A4, pmpcfg6: 0x3A6, pmpcfg8: 0x3A8,
          pmpcfg10: 0x3AA, pmpcfg12: 0x3AC, pmpcfg14: 0x3AE, pmpaddr0..63: 0x3B0,
          mnscratch: 0x740, mnepc: 0x741, mncause: 0x742, mnstatus: 0x744, mseccfg: 0x747,
          mcycle: 0xB00, minstret: 0xB02, mhpmcounter3..31: 0xB03, mvendorid: 0xF11,
          marchid: 0xF12, mimpid: 0xF13, mhartid: 0xF14, mconfigptr: 0xF15, mtopi: 0xFB0,
          # Debugging
          tselect: 0x7A0, tdata1..3: 0x7A1, mcontext: 0x7A8, dcsr: 0x7B0, dpc: 0x7B1,
          dscratch0..1: 0x7B2}

    operands:
      rd: {bits: 11..7, enum: XReg}
      rs1: {bits: 19..15, enum: XReg}
      rs2: {bits: 24..20, enum: XReg}
      fd: {bits: 11..7, enum: FReg}
      fs1: {bits: 19..15, enum: FReg}
      fs2: {bits: 24..20, enum: FReg}
      fs3: {bits: 31..27, enum: FReg}
      imm: {bits: 31..20, signed: true}
      load_offset: {bits: 31..20, signed: true, default: 0, show_default: true}
      store_offset: {type: load_offset, bits: 31..25 11..7}
      csr: {bits: 31..20, enum: Csr}
      rm: {bits: 14..12, enum: Rounding, default: dyn, show_default: true}
      exact_rm: {bits: 14..12, enum: Rounding, default: rne, doc: It makes no difference here.}
      ordering: {bits: 26..25, enum: Ordering, default: relaxed, prefix: .}
      # Pseudo-instructions
      near: {bits: 12..1, signed: true, scale: 2, target: from_start}
      far: {bits: 20..1, signed: true, scale: 2, target: from_start}
      address: {type: i32, add: -0x800, target: from_start}
      # Compressed instructions. A field of three bits is one of the registers 8 to 15.
      c_rs2: {bits: 6..2, enum: XReg}
      c_high: {bits: 9..7, add: 8, enum: XReg}
      c_low: {bits: 4..2, add: 8, enum: XReg}
      c_float: {bits: 4..2, add: 8, enum: FReg}
      c_imm: {bits: 12 6..2, signed: true}
      c_shamt: {bits: 12 6..2, reserved: 0}
      c_word: {bits: 5 12..10 6, scale: 4, default: 0, show_default: true}
      c_double: {type: c_word, bits: 6..5 12..10, scale: 8}
      c_pop_word: {type: c_word, bits: 3..2 12 6..4}
      c_pop_double: {type: c_double, bits: 4..2 12 6..5}
      c_push_word: {type: c_word, bits: 8..7 12..9}
      c_push_double: {type: c_double, bits: 9..7 12..10}
      not_zero: {type: rd, reserved: zero}

    formats:
      R: {syntax: "{rd}, {rs1}, {rs2}"}
      I: {syntax: "{rd}, {rs1}, {imm}"}
      Unary: {syntax: "{rd}, {rs1}"}
      Shift: {syntax: "{rd}, {rs1}, {shamt}", operands: [{shamt: {bits: 25..20}}]}
      ShiftW: {syntax: "{rd}, {rs1}, {shamt}", operands: [{shamt: {bits: 24..20}}]}
      Load: {syntax: "{rd}, {offset}({rs1})", operands: [{offset: load_offset}]}
      Store: {syntax: "{rs2}, {offset}({rs1})", operands: [{offset: store_offset}]}
      U: {syntax: "{rd}, {imm}", operands: [{imm: {bits: 31..12}}]}
      B:
        syntax: "{rs1}, {rs2}, {offset}"
        operands: [{offset: {bits: 31 7 30..25 11..8, signed: true, scale: 2, target: from_start}}]
      J:
        syntax: "{rd}, {offset}"
        operands: [{offset: {bits: 31 19..12 20 30..21, signed: true, scale: 2, target: from_start}}]
      Fence:
        operands: [{pred: {bits: 27..24, enum: Accesses}}, {succ: {bits: 23..20, enum: Accesses}}]
      Csr: {syntax: "{rd}, {csr}, {rs1}"}
      CsrI: {syntax: "{rd}, {csr}, {imm}", operands: [{imm: {bits: 19..15}}]}
      Reserve: {suffix: "{ordering}", syntax: "{rd}, ({rs1})"}
      Atomic: {suffix: "{ordering}", syntax: "{rd}, {rs2}, ({rs1})"}
      FLoad: {syntax: "{fd}, {offset}({rs1})", operands: [{offset: load_offset}]}
      FStore: {syntax: "{fs2}, {offset}({rs1})", operands: [{offset: store_offset}]}
      Fused: {syntax: "{fd}, {fs1}, {fs2}, {fs3}, {rm}"}
      FRound: {syntax: "{fd}, {fs1}, {fs2}, {rm}"}
      FExact: {syntax: "{fd}, {fs1}, {fs2}"}
      FUnary: {syntax: "{fd}, {fs1}, {rm}"}
      FWiden: {syntax: "{fd}, {fs1}, {rm}", operands: [{rm: exact_rm}]}
      FCompare: {syntax: "{rd}, {fs1}, {fs2}"}
      ToInt: {syntax: "{rd}, {fs1}, {rm}"}
      ToFloat: {syntax: "{fd}, {rs1}, {rm}"}
      ToDouble: {syntax: "{fd}, {rs1}, {rm}", operands: [{rm: exact_rm}]}
      ToBits: {syntax: "{rd}, {fs1}"}
      FromBits: {syntax: "{fd}, {rs1}"}
      CR: {operands: [{rd: rd}, {rs2: {type: c_rs2, reserved: zero}}]}
      CJump: {operands: [{rs1: not_zero}]}
      CA: {operands: [{rd: c_high}, {rs2: c_low}]}
      CShift: {operands: [{rd: c_high}, {shamt: c_shamt}]}
      CLoadW: {syntax: "{rd}, {offset}({rs1})", operands: [{rd: c_low}, {offset: c_word}, {rs1: c_high}]}
      CLoadD: {syntax: "{rd}, {offset}({rs1})", operands: [{rd: c_low}, {offset: c_double}, {rs1: c_high}]}
      CLoadF: {syntax: "{fd}, {offset}({rs1})", operands: [{fd: c_float}, {offset: c_double}, {rs1: c_high}]}
      CStoreW: {syntax: "{rs2}, {offset}({rs1})", operands: [{rs2: c_low}, {offset: c_word}, {rs1: c_high}]}
      CStoreD: {syntax: "{rs2}, {offset}({rs1})", operands: [{rs2: c_low}, {offset: c_double}, {rs1: c_high}]}
      CStoreF: {syntax: "{fs2}, {offset}({rs1})", operands: [{fs2: c_float}, {offset: c_double}, {rs1: c_high}]}
      CPopW: {syntax: "{rd}, {offset}(sp)", operands: [{rd: not_zero}, {offset: c_pop_word}]}
      CPopD: {syntax: "{rd}, {offset}(sp)", operands: [{rd: not_zero}, {offset: c_pop_double}]}
      CPopF: {syntax: "{fd}, {offset}(sp)", operands: [{offset: c_pop_double}]}
      CPushW: {syntax: "{rs2}, {offset}(sp)", operands: [{rs2: c_rs2}, {offset: c_push_word}]}
      CPushD: {syntax: "{rs2}, {offset}(sp)", operands: [{rs2: c_rs2}, {offset: c_push_double}]}
      CPushF: {syntax: "{fs2}, {offset}(sp)", operands: [{fs2: {type: c_rs2, enum: FReg}}, {offset: c_push_double}]}
      CAddress:
        syntax: "{rd}, sp, {imm}"
        operands: [{rd: c_low}, {imm: {bits: 10..7 12..11 5 6, scale: 4, reserved: 0}}]
      CStack:
        syntax: "sp, {imm}"
        operands: [{imm: {bits: 12 4..3 5 2 6, signed: true, scale: 16, reserved: 0}}]
      CU:
        operands: [{rd: {type: rd, reserved: sp}}, {imm: {type: c_imm, wrap: 20, reserved: 0}}]
      CB:
        operands: [{rs1: c_high}, {offset: {bits: 12 6..5 2 11..10 4..3, signed: true, scale: 2, target: from_start}}]
      CJ:
        operands: [{offset: {bits: 12 8 10..9 6 7 2 11 5..3, signed: true, scale: 2, target: from_start}}]

    instructions:
      # RV64I
      lui:        {bits: ....... ..... ..... ... ..... 0110111, format: U}
      auipc:      {bits: ....... ..... ..... ... ..... 0010111, format: U}
      jal:        {bits: ....... ..... ..... ... ..... 1101111, format: J}
      jalr:       {bits: ....... ..... ..... 000 ..... 1100111, format: Load}
      beq:        {bits: ....... ..... ..... 000 ..... 1100011, format: B}
      bne:        {bits: ....... ..... ..... 001 ..... 1100011, format: B}
      blt:        {bits: ....... ..... ..... 100 ..... 1100011, format: B}
      bge:        {bits: ....... ..... ..... 101 ..... 1100011, format: B}
      bltu:       {bits: ....... ..... ..... 110 ..... 1100011, format: B}
      bgeu:       {bits: ....... ..... ..... 111 ..... 1100011, format: B}
      lb:         {bits: ....... ..... ..... 000 ..... 0000011, format: Load}
      lh:         {bits: ....... ..... ..... 001 ..... 0000011, format: Load}
      lw:         {bits: ....... ..... ..... 010 ..... 0000011, format: Load}
      ld:         {bits: ....... ..... ..... 011 ..... 0000011, format: Load}
      lbu:        {bits: ....... ..... ..... 100 ..... 0000011, format: Load}
      lhu:        {bits: ....... ..... ..... 101 ..... 0000011, format: Load}
      lwu:        {bits: ....... ..... ..... 110 ..... 0000011, format: Load}
      sb:         {bits: ....... ..... ..... 000 ..... 0100011, format: Store}
      sh:         {bits: ....... ..... ..... 001 ..... 0100011, format: Store}
      sw:         {bits: ....... ..... ..... 010 ..... 0100011, format: Store}
      sd:         {bits: ....... ..... ..... 011 ..... 0100011, format: Store}
      addi:       {bits: ....... ..... ..... 000 ..... 0010011, format: I}
      slti:       {bits: ....... ..... ..... 010 ..... 0010011, format: I}
      sltiu:      {bits: ....... ..... ..... 011 ..... 0010011, format: I}
      xori:       {bits: ....... ..... ..... 100 ..... 0010011, format: I}
      ori:        {bits: ....... ..... ..... 110 ..... 0010011, format: I}
      andi:       {bits: ....... ..... ..... 111 ..... 0010011, format: I}
      slli:       {bits: 000000. ..... ..... 001 ..... 0010011, format: Shift}
      srli:       {bits: 000000. ..... ..... 101 ..... 0010011, format: Shift}
      srai:       {bits: 010000. ..... ..... 101 ..... 0010011, format: Shift}
      add:        {bits: 0000000 ..... ..... 000 ..... 0110011, format: R}
      sll:        {bits: 0000000 ..... ..... 001 ..... 0110011, format: R}
      slt:        {bits: 0000000 ..... ..... 010 ..... 0110011, format: R}
      sltu:       {bits: 0000000 ..... ..... 011 ..... 0110011, format: R}
      xor:        {bits: 0000000 ..... ..... 100 ..... 0110011, format: R}
      srl:        {bits: 0000000 ..... ..... 101 ..... 0110011, format: R}
      or:         {bits: 0000000 ..... ..... 110 ..... 0110011, format: R}
      and:        {bits: 0000000 ..... ..... 111 ..... 0110011, format: R}
      sub:        {bits: 0100000 ..... ..... 000 ..... 0110011, format: R}
      sra:        {bits: 0100000 ..... ..... 101 ..... 0110011, format: R}
      addiw:      {bits: ....... ..... ..... 000 ..... 0011011, format: I}
      slliw:      {bits: 0000000 ..... ..... 001 ..... 0011011, format: ShiftW}
      srliw:      {bits: 0000000 ..... ..... 101 ..... 0011011, format: ShiftW}
      sraiw:      {bits: 0100000 ..... ..... 101 ..... 0011011, format: ShiftW}
      addw:       {bits: 0000000 ..... ..... 000 ..... 0111011, format: R}
      sllw:       {bits: 0000000 ..... ..... 001 ..... 0111011, format: R}
      srlw:       {bits: 0000000 ..... ..... 101 ..... 0111011, format: R}
      subw:       {bits: 0100000 ..... ..... 000 ..... 0111011, format: R}
      sraw:       {bits: 0100000 ..... ..... 101 ..... 0111011, format: R}
      fence:      {bits: 0000... ..... 00000 000 00000 0001111, format: Fence}
      fence.tso:  {bits: 1000001 10011 00000 000 00000 0001111}
      ecall:      {bits: 0000000 00000 00000 000 00000 1110011}
      ebreak:     {bits: 0000000 00001 00000 000 00000 1110011}

      # Zifencei and Zicsr. `unimp` is the write to `cycle` that compilers use as a trap.
      fence.i:    {bits: 0000000 00000 00000 001 00000 0001111}
      csrrw:      {bits: ....... ..... ..... 001 ..... 1110011, format: Csr}
      csrrs:      {bits: ....... ..... ..... 010 ..... 1110011, format: Csr}
      csrrc:      {bits: ....... ..... ..... 011 ..... 1110011, format: Csr}
      csrrwi:     {bits: ....... ..... ..... 101 ..... 1110011, format: CsrI}
      csrrsi:     {bits: ....... ..... ..... 110 ..... 1110011, format: CsrI}
      csrrci:     {bits: ....... ..... ..... 111 ..... 1110011, format: CsrI}
      unimp:      {bits: 1100000 00000 00000 001 00000 1110011, overrides: csrrw}

      # Privileged
      sret:       {bits: 0001000 00010 00000 000 00000 1110011}
      mret:       {bits: 0011000 00010 00000 000 00000 1110011}
      dret:       {bits: 0111101 10010 00000 000 00000 1110011}
      wfi:        {bits: 0001000 00101 00000 000 00000 1110011}
      sfence.vma: {bits: 0001001 ..... ..... 000 00000 1110011, syntax: "{rs1}, {rs2}"}

      # M
      mul:        {bits: 0000001 ..... ..... 000 ..... 0110011, format: R}
      mulh:       {bits: 0000001 ..... ..... 001 ..... 0110011, format: R}
      mulhsu:     {bits: 0000001 ..... ..... 010 ..... 0110011, format: R}
      mulhu:      {bits: 0000001 ..... ..... 011 ..... 0110011, format: R}
      div:        {bits: 0000001 ..... ..... 100 ..... 0110011, format: R}
      divu:       {bits: 0000001 ..... ..... 101 ..... 0110011, format: R}
      rem:        {bits: 0000001 ..... ..... 110 ..... 0110011, format: R}
      remu:       {bits: 0000001 ..... ..... 111 ..... 0110011, format: R}
      mulw:       {bits: 0000001 ..... ..... 000 ..... 0111011, format: R}
      divw:       {bits: 0000001 ..... ..... 100 ..... 0111011, format: R}
      divuw:      {bits: 0000001 ..... ..... 101 ..... 0111011, format: R}
      remw:       {bits: 0000001 ..... ..... 110 ..... 0111011, format: R}
      remuw:      {bits: 0000001 ..... ..... 111 ..... 0111011, format: R}

      # A
      lr.w:       {bits: 00010.. 00000 ..... 010 ..... 0101111, format: Reserve}
      sc.w:       {bits: 00011.. ..... ..... 010 ..... 0101111, format: Atomic}
      amoswap.w:  {bits: 00001.. ..... ..... 010 ..... 0101111, format: Atomic}
      amoadd.w:   {bits: 00000.. ..... ..... 010 ..... 0101111, format: Atomic}
      amoxor.w:   {bits: 00100.. ..... ..... 010 ..... 0101111, format: Atomic}
      amoand.w:   {bits: 01100.. ..... ..... 010 ..... 0101111, format: Atomic}
      amoor.w:    {bits: 01000.. ..... ..... 010 ..... 0101111, format: Atomic}
      amomin.w:   {bits: 10000.. ..... ..... 010 ..... 0101111, format: Atomic}
      amomax.w:   {bits: 10100.. ..... ..... 010 ..... 0101111, format: Atomic}
      amominu.w:  {bits: 11000.. ..... ..... 010 ..... 0101111, format: Atomic}
      amomaxu.w:  {bits: 11100.. ..... ..... 010 ..... 0101111, format: Atomic}
      lr.d:       {bits: 00010.. 00000 ..... 011 ..... 0101111, format: Reserve}
      sc.d:       {bits: 00011.. ..... ..... 011 ..... 0101111, format: Atomic}
      amoswap.d:  {bits: 00001.. ..... ..... 011 ..... 0101111, format: Atomic}
      amoadd.d:   {bits: 00000.. ..... ..... 011 ..... 0101111, format: Atomic}
      amoxor.d:   {bits: 00100.. ..... ..... 011 ..... 0101111, format: Atomic}
      amoand.d:   {bits: 01100.. ..... ..... 011 ..... 0101111, format: Atomic}
      amoor.d:    {bits: 01000.. ..... ..... 011 ..... 0101111, format: Atomic}
      amomin.d:   {bits: 10000.. ..... ..... 011 ..... 0101111, format: Atomic}
      amomax.d:   {bits: 10100.. ..... ..... 011 ..... 0101111, format: Atomic}
      amominu.d:  {bits: 11000.. ..... ..... 011 ..... 0101111, format: Atomic}
      amomaxu.d:  {bits: 11100.. ..... ..... 011 ..... 0101111, format: Atomic}

      # F
      flw:        {bits: ....... ..... ..... 010 ..... 0000111, format: FLoad}
      fsw:        {bits: ....... ..... ..... 010 ..... 0100111, format: FStore}
      fmadd.s:    {bits: .....00 ..... ..... ... ..... 1000011, format: Fused}
      fmsub.s:    {bits: .....00 ..... ..... ... ..... 1000111, format: Fused}
      fnmsub.s:   {bits: .....00 ..... ..... ... ..... 1001011, format: Fused}
      fnmadd.s:   {bits: .....00 ..... ..... ... ..... 1001111, format: Fused}
      fadd.s:     {bits: 0000000 ..... ..... ... ..... 1010011, format: FRound}
      fsub.s:     {bits: 0000100 ..... ..... ... ..... 1010011, format: FRound}
      fmul.s:     {bits: 0001000 ..... ..... ... ..... 1010011, format: FRound}
      fdiv.s:     {bits: 0001100 ..... ..... ... ..... 1010011, format: FRound}
      fsqrt.s:    {bits: 0101100 00000 ..... ... ..... 1010011, format: FUnary}
      fsgnj.s:    {bits: 0010000 ..... ..... 000 ..... 1010011, format: FExact}
      fsgnjn.s:   {bits: 0010000 ..... ..... 001 ..... 1010011, format: FExact}
      fsgnjx.s:   {bits: 0010000 ..... ..... 010 ..... 1010011, format: FExact}
      fmin.s:     {bits: 0010100 ..... ..... 000 ..... 1010011, format: FExact}
      fmax.s:     {bits: 0010100 ..... ..... 001 ..... 1010011, format: FExact}
      fle.s:      {bits: 1010000 ..... ..... 000 ..... 1010011, format: FCompare}
      flt.s:      {bits: 1010000 ..... ..... 001 ..... 1010011, format: FCompare}
      feq.s:      {bits: 1010000 ..... ..... 010 ..... 1010011, format: FCompare}
      fclass.s:   {bits: 1110000 00000 ..... 001 ..... 1010011, format: ToBits}
      fcvt.w.s:   {bits: 1100000 00000 ..... ... ..... 1010011, format: ToInt}
      fcvt.wu.s:  {bits: 1100000 00001 ..... ... ..... 1010011, format: ToInt}
      fcvt.l.s:   {bits: 1100000 00010 ..... ... ..... 1010011, format: ToInt}
      fcvt.lu.s:  {bits: 1100000 00011 ..... ... ..... 1010011, format: ToInt}
      fcvt.s.w:   {bits: 1101000 00000 ..... ... ..... 1010011, format: ToFloat}
      fcvt.s.wu:  {bits: 1101000 00001 ..... ... ..... 1010011, format: ToFloat}
      fcvt.s.l:   {bits: 1101000 00010 ..... ... ..... 1010011, format: ToFloat}
      fcvt.s.lu:  {bits: 1101000 00011 ..... ... ..... 1010011, format: ToFloat}
      fmv.x.w:    {bits: 1110000 00000 ..... 000 ..... 1010011, format: ToBits}
      fmv.w.x:    {bits: 1111000 00000 ..... 000 ..... 1010011, format: FromBits}

      # D
      fld:        {bits: ....... ..... ..... 011 ..... 0000111, format: FLoad}
      fsd:        {bits: ....... ..... ..... 011 ..... 0100111, format: FStore}
      fmadd.d:    {bits: .....01 ..... ..... ... ..... 1000011, format: Fused}
      fmsub.d:    {bits: .....01 ..... ..... ... ..... 1000111, format: Fused}
      fnmsub.d:   {bits: .....01 ..... ..... ... ..... 1001011, format: Fused}
      fnmadd.d:   {bits: .....01 ..... ..... ... ..... 1001111, format: Fused}
      fadd.d:     {bits: 0000001 ..... ..... ... ..... 1010011, format: FRound}
      fsub.d:     {bits: 0000101 ..... ..... ... ..... 1010011, format: FRound}
      fmul.d:     {bits: 0001001 ..... ..... ... ..... 1010011, format: FRound}
      fdiv.d:     {bits: 0001101 ..... ..... ... ..... 1010011, format: FRound}
      fsqrt.d:    {bits: 0101101 00000 ..... ... ..... 1010011, format: FUnary}
      fsgnj.d:    {bits: 0010001 ..... ..... 000 ..... 1010011, format: FExact}
      fsgnjn.d:   {bits: 0010001 ..... ..... 001 ..... 1010011, format: FExact}
      fsgnjx.d:   {bits: 0010001 ..... ..... 010 ..... 1010011, format: FExact}
      fmin.d:     {bits: 0010101 ..... ..... 000 ..... 1010011, format: FExact}
      fmax.d:     {bits: 0010101 ..... ..... 001 ..... 1010011, format: FExact}
      fle.d:      {bits: 1010001 ..... ..... 000 ..... 1010011, format: FCompare}
      flt.d:      {bits: 1010001 ..... ..... 001 ..... 1010011, format: FCompare}
      feq.d:      {bits: 1010001 ..... ..... 010 ..... 1010011, format: FCompare}
      fclass.d:   {bits: 1110001 00000 ..... 001 ..... 1010011, format: ToBits}
      fcvt.w.d:   {bits: 1100001 00000 ..... ... ..... 1010011, format: ToInt}
      fcvt.wu.d:  {bits: 1100001 00001 ..... ... ..... 1010011, format: ToInt}
      fcvt.l.d:   {bits: 1100001 00010 ..... ... ..... 1010011, format: ToInt}
      fcvt.lu.d:  {bits: 1100001 00011 ..... ... ..... 1010011, format: ToInt}
      fcvt.d.w:   {bits: 1101001 00000 ..... ... ..... 1010011, format: ToDouble}
      fcvt.d.wu:  {bits: 1101001 00001 ..... ... ..... 1010011, format: ToDouble}
      fcvt.d.l:   {bits: 1101001 00010 ..... ... ..... 1010011, format: ToFloat}
      fcvt.d.lu:  {bits: 1101001 00011 ..... ... ..... 1010011, format: ToFloat}
      fmv.x.d:    {bits: 1110001 00000 ..... 000 ..... 1010011, format: ToBits}
      fmv.d.x:    {bits: 1111001 00000 ..... 000 ..... 1010011, format: FromBits}
      fcvt.s.d:   {bits: 0100000 00001 ..... ... ..... 1010011, format: FUnary}
      fcvt.d.s:   {bits: 0100001 00000 ..... ... ..... 1010011, format: FWiden}

      # Zba
      sh1add:     {bits: 0010000 ..... ..... 010 ..... 0110011, format: R}
      sh2add:     {bits: 0010000 ..... ..... 100 ..... 0110011, format: R}
      sh3add:     {bits: 0010000 ..... ..... 110 ..... 0110011, format: R}
      add.uw:     {bits: 0000100 ..... ..... 000 ..... 0111011, format: R}
      sh1add.uw:  {bits: 0010000 ..... ..... 010 ..... 0111011, format: R}
      sh2add.uw:  {bits: 0010000 ..... ..... 100 ..... 0111011, format: R}
      sh3add.uw:  {bits: 0010000 ..... ..... 110 ..... 0111011, format: R}
      slli.uw:    {bits: 000010. ..... ..... 001 ..... 0011011, format: Shift}

      # Zbb
      xnor:       {bits: 0100000 ..... ..... 100 ..... 0110011, format: R}
      orn:        {bits: 0100000 ..... ..... 110 ..... 0110011, format: R}
      andn:       {bits: 0100000 ..... ..... 111 ..... 0110011, format: R}
      min:        {bits: 0000101 ..... ..... 100 ..... 0110011, format: R}
      minu:       {bits: 0000101 ..... ..... 101 ..... 0110011, format: R}
      max:        {bits: 0000101 ..... ..... 110 ..... 0110011, format: R}
      maxu:       {bits: 0000101 ..... ..... 111 ..... 0110011, format: R}
      clz:        {bits: 0110000 00000 ..... 001 ..... 0010011, format: Unary}
      ctz:        {bits: 0110000 00001 ..... 001 ..... 0010011, format: Unary}
      cpop:       {bits: 0110000 00010 ..... 001 ..... 0010011, format: Unary}
      clzw:       {bits: 0110000 00000 ..... 001 ..... 0011011, format: Unary}
      ctzw:       {bits: 0110000 00001 ..... 001 ..... 0011011, format: Unary}
      cpopw:      {bits: 0110000 00010 ..... 001 ..... 0011011, format: Unary}
      sext.b:     {bits: 0110000 00100 ..... 001 ..... 0010011, format: Unary}
      sext.h:     {bits: 0110000 00101 ..... 001 ..... 0010011, format: Unary}
      zext.h:     {bits: 0000100 00000 ..... 100 ..... 0111011, format: Unary}
      rol:        {bits: 0110000 ..... ..... 001 ..... 0110011, format: R}
      ror:        {bits: 0110000 ..... ..... 101 ..... 0110011, format: R}
      rolw:       {bits: 0110000 ..... ..... 001 ..... 0111011, format: R}
      rorw:       {bits: 0110000 ..... ..... 101 ..... 0111011, format: R}
      rori:       {bits: 011000. ..... ..... 101 ..... 0010011, format: Shift}
      roriw:      {bits: 0110000 ..... ..... 101 ..... 0011011, format: ShiftW}
      orc.b:      {bits: 0010100 00111 ..... 101 ..... 0010011, format: Unary}
      rev8:       {bits: 0110101 11000 ..... 101 ..... 0010011, format: Unary}

      # Zbs
      bclr:       {bits: 0100100 ..... ..... 001 ..... 0110011, format: R}
      bclri:      {bits: 010010. ..... ..... 001 ..... 0010011, format: Shift}
      bext:       {bits: 0100100 ..... ..... 101 ..... 0110011, format: R}
      bexti:      {bits: 010010. ..... ..... 101 ..... 0010011, format: Shift}
      binv:       {bits: 0110100 ..... ..... 001 ..... 0110011, format: R}
      binvi:      {bits: 011010. ..... ..... 001 ..... 0010011, format: Shift}
      bset:       {bits: 0010100 ..... ..... 001 ..... 0110011, format: R}
      bseti:      {bits: 001010. ..... ..... 001 ..... 0010011, format: Shift}

      # C, with its hints
      c.unimp:    {bits: 000 0 00000 00000 00}
      c.addi4spn: {bits: 000 . ..... ..... 00, format: CAddress}
      c.fld:      {bits: 001 . ..... ..... 00, format: CLoadF}
      c.lw:       {bits: 010 . ..... ..... 00, format: CLoadW}
      c.ld:       {bits: 011 . ..... ..... 00, format: CLoadD}
      c.fsd:      {bits: 101 . ..... ..... 00, format: CStoreF}
      c.sw:       {bits: 110 . ..... ..... 00, format: CStoreW}
      c.sd:       {bits: 111 . ..... ..... 00, format: CStoreD}
      c.nop:      {bits: 000 . 00000 ..... 01, operands: [{imm: {type: c_imm, default: 0}}]}
      c.addi:     {bits: 000 . ..... ..... 01, operands: [{rd: not_zero}, {imm: c_imm}]}
      c.addiw:    {bits: 001 . ..... ..... 01, operands: [{rd: not_zero}, {imm: c_imm}]}
      c.li:       {bits: 010 . ..... ..... 01, operands: [{rd: rd}, {imm: c_imm}]}
      c.addi16sp: {bits: 011 . 00010 ..... 01, format: CStack}
      c.lui:      {bits: 011 . ..... ..... 01, format: CU}
      c.srli:     {bits: 100 . 00... ..... 01, format: CShift}
      c.srli64:   {bits: 100 0 00... 00000 01, operands: [{rd: c_high}]}
      c.srai:     {bits: 100 . 01... ..... 01, format: CShift}
      c.srai64:   {bits: 100 0 01... 00000 01, operands: [{rd: c_high}]}
      c.andi:     {bits: 100 . 10... ..... 01, operands: [{rd: c_high}, {imm: c_imm}]}
      c.sub:      {bits: 100 0 11... 00... 01, format: CA}
      c.xor:      {bits: 100 0 11... 01... 01, format: CA}
      c.or:       {bits: 100 0 11... 10... 01, format: CA}
      c.and:      {bits: 100 0 11... 11... 01, format: CA}
      c.subw:     {bits: 100 1 11... 00... 01, format: CA}
      c.addw:     {bits: 100 1 11... 01... 01, format: CA}
      c.j:        {bits: 101 . ..... ..... 01, format: CJ}
      c.beqz:     {bits: 110 . ..... ..... 01, format: CB}
      c.bnez:     {bits: 111 . ..... ..... 01, format: CB}
      c.slli:     {bits: 000 . ..... ..... 10, operands: [{rd: rd}, {shamt: c_shamt}]}
      c.slli64:   {bits: 000 0 ..... 00000 10, operands: [{rd: rd}]}
      c.fldsp:    {bits: 001 . ..... ..... 10, format: CPopF}
      c.lwsp:     {bits: 010 . ..... ..... 10, format: CPopW}
      c.ldsp:     {bits: 011 . ..... ..... 10, format: CPopD}
      c.jr:       {bits: 100 0 ..... 00000 10, format: CJump}
      c.mv:       {bits: 100 0 ..... ..... 10, format: CR}
      c.ebreak:   {bits: 100 1 00000 00000 10}
      c.jalr:     {bits: 100 1 ..... 00000 10, format: CJump}
      c.add:      {bits: 100 1 ..... ..... 10, format: CR}
      c.fsdsp:    {bits: 101 . ..... ..... 10, format: CPushF}
      c.swsp:     {bits: 110 . ..... ..... 10, format: CPushW}
      c.sdsp:     {bits: 111 . ..... ..... 10, format: CPushD}

    modifiers:
      # `%lo` has a sign, so `%hi` rounds to the nearest multiple of 4096.
      "%hi": (x + 0x800) >> 12 & 0xFFFFF
      "%lo": (x & 0xFFF ^ 0x800) - 0x800

    pseudo_instructions:
      nop: addi zero, zero, 0
      mv:     {format: Unary, means: "addi {rd}, {rs1}, 0"}
      not:    {format: Unary, means: "xori {rd}, {rs1}, -1"}
      neg:    {format: Unary, means: "sub {rd}, zero, {rs1}"}
      negw:   {format: Unary, means: "subw {rd}, zero, {rs1}"}
      sext.w: {format: Unary, means: "addiw {rd}, {rs1}, 0"}
      zext.b: {format: Unary, means: "andi {rd}, {rs1}, 255"}
      zext.w: {format: Unary, means: "add.uw {rd}, {rs1}, zero"}
      seqz:   {format: Unary, means: "sltiu {rd}, {rs1}, 1"}
      snez:   {format: Unary, means: "sltu {rd}, zero, {rs1}"}
      sltz:   {format: Unary, means: "slt {rd}, {rs1}, zero"}
      sgtz:   {format: Unary, means: "slt {rd}, zero, {rs1}"}
      sgt:    {format: R, means: "slt {rd}, {rs2}, {rs1}"}
      sgtu:   {format: R, means: "sltu {rd}, {rs2}, {rs1}"}

      # The shortest `li` that fits is taken.
      li: {syntax: "{rd}, {imm}", means: "addi {rd}, zero, {imm}"}
      li_upper:
        mnemonic: li
        operands: [{rd: rd}, {value: {bits: 31..12, signed: true, scale: 4096}}]
        means: lui {rd}, %hi({value})
      li_word:
        mnemonic: li
        operands: [{rd: rd}, {value: i32}]
        means: ["lui {rd}, %hi({value})", "addiw {rd}, {rd}, %lo({value})"]
      li_double:
        mnemonic: li
        operands: [{rd: rd}, {value: {type: i64, any_sign: true}}]
        means:
          - lui {rd}, %hi({value} >> 32)
          - addiw {rd}, {rd}, %lo({value} >> 32)
          - slli {rd}, {rd}, 11
          - ori {rd}, {rd}, {value} >> 21 & 0x7FF
          - slli {rd}, {rd}, 11
          - ori {rd}, {rd}, {value} >> 10 & 0x7FF
          - slli {rd}, {rd}, 10
          - ori {rd}, {rd}, {value} & 0x3FF
      la:  {syntax: "{rd}, {address}", means: ["auipc {rd}, %hi({address} - .)", "addi {rd}, {rd}, %lo({address} - .)"]}
      lla: {syntax: "{rd}, {address}", means: ["auipc {rd}, %hi({address} - .)", "addi {rd}, {rd}, %lo({address} - .)"]}

      beqz: {syntax: "{rs1}, {near}", means: "beq {rs1}, zero, {near}"}
      bnez: {syntax: "{rs1}, {near}", means: "bne {rs1}, zero, {near}"}
      blez: {syntax: "{rs1}, {near}", means: "bge zero, {rs1}, {near}"}
      bgez: {syntax: "{rs1}, {near}", means: "bge {rs1}, zero, {near}"}
      bltz: {syntax: "{rs1}, {near}", means: "blt {rs1}, zero, {near}"}
      bgtz: {syntax: "{rs1}, {near}", means: "blt zero, {rs1}, {near}"}
      bgt:  {format: B, means: "blt {rs2}, {rs1}, {offset}"}
      ble:  {format: B, means: "bge {rs2}, {rs1}, {offset}"}
      bgtu: {format: B, means: "bltu {rs2}, {rs1}, {offset}"}
      bleu: {format: B, means: "bgeu {rs2}, {rs1}, {offset}"}
      j:    {syntax: "{far}", means: "jal zero, {far}"}
      jal:  {syntax: "{far}", means: "jal ra, {far}"}
      jr:   {syntax: "{rs1}", means: "jalr zero, 0({rs1})"}
      jalr: {syntax: "{rs1}", means: "jalr ra, 0({rs1})"}
      ret: jalr zero, 0(ra)
      call: {syntax: "{address}", means: ["auipc ra, %hi({address} - .)", "jalr ra, %lo({address} - .)(ra)"]}
      tail: {syntax: "{address}", means: ["auipc t1, %hi({address} - .)", "jalr zero, %lo({address} - .)(t1)"]}

      fence: fence iorw, iorw
      csrr:  {syntax: "{rd}, {csr}", means: "csrrs {rd}, {csr}, zero"}
      csrw:  {syntax: "{csr}, {rs1}", means: "csrrw zero, {csr}, {rs1}"}
      csrs:  {syntax: "{csr}, {rs1}", means: "csrrs zero, {csr}, {rs1}"}
      csrc:  {syntax: "{csr}, {rs1}", means: "csrrc zero, {csr}, {rs1}"}
      csrwi: {format: CsrI, syntax: "{csr}, {imm}", means: "csrrwi zero, {csr}, {imm}"}
      csrsi: {format: CsrI, syntax: "{csr}, {imm}", means: "csrrsi zero, {csr}, {imm}"}
      csrci: {format: CsrI, syntax: "{csr}, {imm}", means: "csrrci zero, {csr}, {imm}"}
      rdcycle:   {syntax: "{rd}", means: "csrrs {rd}, cycle, zero"}
      rdtime:    {syntax: "{rd}", means: "csrrs {rd}, time, zero"}
      rdinstret: {syntax: "{rd}", means: "csrrs {rd}, instret, zero"}

      fmv.s:  {syntax: "{fd}, {fs1}", means: "fsgnj.s {fd}, {fs1}, {fs1}"}
      fneg.s: {syntax: "{fd}, {fs1}", means: "fsgnjn.s {fd}, {fs1}, {fs1}"}
      fabs.s: {syntax: "{fd}, {fs1}", means: "fsgnjx.s {fd}, {fs1}, {fs1}"}
      fmv.d:  {syntax: "{fd}, {fs1}", means: "fsgnj.d {fd}, {fs1}, {fs1}"}
      fneg.d: {syntax: "{fd}, {fs1}", means: "fsgnjn.d {fd}, {fs1}, {fs1}"}
      fabs.d: {syntax: "{fd}, {fs1}", means: "fsgnjx.d {fd}, {fs1}, {fs1}"}
