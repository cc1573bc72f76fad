//! One hart. All its knowledge of encodings comes from the generated crate.

use riscv::{Op, XReg};

use crate::{memory::Memory, Result};

pub struct Cpu {
    pub pc: u64,
    pub memory: Memory,
    x: [u64; 32],
    f: [u64; 32],
}

/// The low 32 bits with their sign, as instructions that end in `w` give them.
fn word(value: u64) -> u64 {
    value as i32 as u64
}

fn quotient(a: i64, b: i64) -> u64 {
    if b == 0 {
        u64::MAX
    } else {
        a.wrapping_div(b) as u64
    }
}

fn remainder(a: i64, b: i64) -> u64 {
    if b == 0 {
        a as u64
    } else {
        a.wrapping_rem(b) as u64
    }
}

impl Cpu {
    pub fn new(memory: Memory, pc: u64) -> Self {
        Self {
            pc,
            memory,
            x: [0; 32],
            f: [0; 32],
        }
    }

    pub fn get(&self, register: XReg) -> u64 {
        self.x[register.index()]
    }

    pub fn set(&mut self, register: XReg, value: u64) {
        self.x[register.index()] = value;
        self.x[XReg::ZERO.index()] = 0;
    }

    pub fn run_to_system_call(&mut self) -> Result<()> {
        while self.step()? != Op::Ecall {}
        Ok(())
    }

    /// Executes one instruction. Each arm gives the register that it writes, and the value.
    #[rustfmt::skip]
    #[inline]
    fn step(&mut self) -> Result<Op> {
        use Op::*;
        let Self { pc, ref mut memory, ref x, ref mut f } = *self;
        let inst = riscv::decode(&memory.0, pc as usize)?;
        let after = pc + inst.size as u64;
        let mut next = after;

        let u = |register: XReg| x[register.index()];
        let s = |register: XReg| u(register) as i64;
        let u32_of = |register: XReg| u(register) as u32;
        let i32_of = |register: XReg| u(register) as i32;
        let plus = |register: XReg, offset: i64| u(register).wrapping_add_signed(offset);
        let nothing = (XReg::ZERO, 0);
        let mut jump = |address: u64, link: XReg| {
            next = address & !1;
            (link, after)
        };
        let target = |offset: i32| pc.wrapping_add_signed(offset.into());
        let mut branch = |is_taken: bool, offset: i32| {
            jump(if is_taken { target(offset) } else { after }, XReg::ZERO)
        };
        macro_rules! load {
            ($ty:ty, $base:expr, $offset:expr) => {
                memory.load(plus($base, $offset.into()), size_of::<$ty>() as u64)? as $ty as u64
            };
        }
        macro_rules! store {
            ($ty:ty, $base:expr, $offset:expr, $value:expr) => {{
                memory.store(plus($base, $offset.into()), size_of::<$ty>() as u64, $value)?;
                nothing
            }};
        }
        macro_rules! exchange {
            ($ty:ty, $base:expr, $change:expr) => {{
                let old = load!($ty, $base, 0);
                store!($ty, $base, 0, $change(old));
                old
            }};
        }

        let (rd, value) = match inst.op {
            Lui { rd, imm } | CLui { rd, imm } => (rd, word(u64::from(imm) << 12)),
            Auipc { rd, imm } => (rd, pc.wrapping_add(word(u64::from(imm) << 12))),

            Jal { rd, offset } => jump(target(offset), rd),
            Jalr { rd, rs1, offset } => jump(plus(rs1, offset.into()), rd),
            CJr { rs1 } => jump(u(rs1), XReg::ZERO),
            CJalr { rs1 } => jump(u(rs1), XReg::RA),
            CJ { offset } => branch(true, offset),
            Beq { rs1, rs2, offset } => branch(u(rs1) == u(rs2), offset),
            Bne { rs1, rs2, offset } => branch(u(rs1) != u(rs2), offset),
            Blt { rs1, rs2, offset } => branch(s(rs1) < s(rs2), offset),
            Bge { rs1, rs2, offset } => branch(s(rs1) >= s(rs2), offset),
            Bltu { rs1, rs2, offset } => branch(u(rs1) < u(rs2), offset),
            Bgeu { rs1, rs2, offset } => branch(u(rs1) >= u(rs2), offset),
            CBeqz { rs1, offset } => branch(u(rs1) == 0, offset),
            CBnez { rs1, offset } => branch(u(rs1) != 0, offset),

            Lb { rd, rs1, offset } => (rd, load!(i8, rs1, offset)),
            Lh { rd, rs1, offset } => (rd, load!(i16, rs1, offset)),
            Lw { rd, rs1, offset } => (rd, load!(i32, rs1, offset)),
            Ld { rd, rs1, offset } => (rd, load!(i64, rs1, offset)),
            Lbu { rd, rs1, offset } => (rd, load!(u8, rs1, offset)),
            Lhu { rd, rs1, offset } => (rd, load!(u16, rs1, offset)),
            Lwu { rd, rs1, offset } => (rd, load!(u32, rs1, offset)),
            CLw { rd, rs1, offset } => (rd, load!(i32, rs1, offset)),
            CLd { rd, rs1, offset } => (rd, load!(i64, rs1, offset)),
            CLwsp { rd, offset } => (rd, load!(i32, XReg::SP, offset)),
            CLdsp { rd, offset } => (rd, load!(i64, XReg::SP, offset)),
            Sb { rs2, rs1, offset } => store!(i8, rs1, offset, u(rs2)),
            Sh { rs2, rs1, offset } => store!(i16, rs1, offset, u(rs2)),
            Sw { rs2, rs1, offset } => store!(i32, rs1, offset, u(rs2)),
            Sd { rs2, rs1, offset } => store!(i64, rs1, offset, u(rs2)),
            CSw { rs2, rs1, offset } => store!(i32, rs1, offset, u(rs2)),
            CSd { rs2, rs1, offset } => store!(i64, rs1, offset, u(rs2)),
            CSwsp { rs2, offset } => store!(i32, XReg::SP, offset, u(rs2)),
            CSdsp { rs2, offset } => store!(i64, XReg::SP, offset, u(rs2)),

            Fld { fd, rs1, offset } => { f[fd.index()] = load!(i64, rs1, offset); nothing }
            CFld { fd, rs1, offset } => { f[fd.index()] = load!(i64, rs1, offset); nothing }
            CFldsp { fd, offset } => { f[fd.index()] = load!(i64, XReg::SP, offset); nothing }
            Fsd { fs2, rs1, offset } => store!(i64, rs1, offset, f[fs2.index()]),
            CFsd { fs2, rs1, offset } => store!(i64, rs1, offset, f[fs2.index()]),
            CFsdsp { fs2, offset } => store!(i64, XReg::SP, offset, f[fs2.index()]),

            Addi { rd, rs1, imm } => (rd, plus(rs1, imm.into())),
            Addiw { rd, rs1, imm } => (rd, word(plus(rs1, imm.into()))),
            Slti { rd, rs1, imm } => (rd, (s(rs1) < imm.into()).into()),
            Sltiu { rd, rs1, imm } => (rd, (u(rs1) < imm as u64).into()),
            Xori { rd, rs1, imm } => (rd, u(rs1) ^ imm as u64),
            Ori { rd, rs1, imm } => (rd, u(rs1) | imm as u64),
            Andi { rd, rs1, imm } => (rd, u(rs1) & imm as u64),
            Slli { rd, rs1, shamt } => (rd, u(rs1) << shamt),
            Srli { rd, rs1, shamt } => (rd, u(rs1) >> shamt),
            Srai { rd, rs1, shamt } => (rd, (s(rs1) >> shamt) as u64),
            Slliw { rd, rs1, shamt } => (rd, word(u(rs1) << shamt)),
            Srliw { rd, rs1, shamt } => (rd, word((u32_of(rs1) >> shamt).into())),
            Sraiw { rd, rs1, shamt } => (rd, (i32_of(rs1) >> shamt) as u64),
            CLi { rd, imm } => (rd, imm as u64),
            CAddi { rd, imm } => (rd, plus(rd, imm.into())),
            CAddiw { rd, imm } => (rd, word(plus(rd, imm.into()))),
            CAddi4spn { rd, imm } => (rd, plus(XReg::SP, imm.into())),
            CAddi16sp { imm } => (XReg::SP, plus(XReg::SP, imm.into())),
            CAndi { rd, imm } => (rd, u(rd) & imm as u64),
            CSlli { rd, shamt } => (rd, u(rd) << shamt),
            CSrli { rd, shamt } => (rd, u(rd) >> shamt),
            CSrai { rd, shamt } => (rd, (s(rd) >> shamt) as u64),

            CMv { rd, rs2 } => (rd, u(rs2)),
            Add { rd, rs1, rs2 } | CAdd { rd: rd @ rs1, rs2 } => (rd, plus(rs1, s(rs2))),
            Addw { rd, rs1, rs2 } | CAddw { rd: rd @ rs1, rs2 } => (rd, word(plus(rs1, s(rs2)))),
            Sub { rd, rs1, rs2 } | CSub { rd: rd @ rs1, rs2 } => (rd, u(rs1).wrapping_sub(u(rs2))),
            Subw { rd, rs1, rs2 } | CSubw { rd: rd @ rs1, rs2 } => {
                (rd, word(u(rs1).wrapping_sub(u(rs2))))
            }
            Xor { rd, rs1, rs2 } | CXor { rd: rd @ rs1, rs2 } => (rd, u(rs1) ^ u(rs2)),
            Or { rd, rs1, rs2 } | COr { rd: rd @ rs1, rs2 } => (rd, u(rs1) | u(rs2)),
            And { rd, rs1, rs2 } | CAnd { rd: rd @ rs1, rs2 } => (rd, u(rs1) & u(rs2)),
            Slt { rd, rs1, rs2 } => (rd, (s(rs1) < s(rs2)).into()),
            Sltu { rd, rs1, rs2 } => (rd, (u(rs1) < u(rs2)).into()),
            Sll { rd, rs1, rs2 } => (rd, u(rs1).wrapping_shl(u32_of(rs2))),
            Srl { rd, rs1, rs2 } => (rd, u(rs1).wrapping_shr(u32_of(rs2))),
            Sra { rd, rs1, rs2 } => (rd, s(rs1).wrapping_shr(u32_of(rs2)) as u64),
            Sllw { rd, rs1, rs2 } => (rd, i32_of(rs1).wrapping_shl(u32_of(rs2)) as u64),
            Srlw { rd, rs1, rs2 } => (rd, word(u32_of(rs1).wrapping_shr(u32_of(rs2)).into())),
            Sraw { rd, rs1, rs2 } => (rd, i32_of(rs1).wrapping_shr(u32_of(rs2)) as u64),

            Mul { rd, rs1, rs2 } => (rd, u(rs1).wrapping_mul(u(rs2))),
            Mulw { rd, rs1, rs2 } => (rd, word(u(rs1).wrapping_mul(u(rs2)))),
            Mulh { rd, rs1, rs2 } => (rd, ((s(rs1) as i128 * s(rs2) as i128) >> 64) as u64),
            Mulhsu { rd, rs1, rs2 } => (rd, ((s(rs1) as i128 * u(rs2) as i128) >> 64) as u64),
            Mulhu { rd, rs1, rs2 } => (rd, ((u(rs1) as u128 * u(rs2) as u128) >> 64) as u64),
            Div { rd, rs1, rs2 } => (rd, quotient(s(rs1), s(rs2))),
            Rem { rd, rs1, rs2 } => (rd, remainder(s(rs1), s(rs2))),
            Divu { rd, rs1, rs2 } => (rd, u(rs1).checked_div(u(rs2)).unwrap_or(u64::MAX)),
            Remu { rd, rs1, rs2 } => (rd, u(rs1).checked_rem(u(rs2)).unwrap_or(u(rs1))),
            Divw { rd, rs1, rs2 } => (rd, word(quotient(i32_of(rs1).into(), i32_of(rs2).into()))),
            Remw { rd, rs1, rs2 } => (rd, word(remainder(i32_of(rs1).into(), i32_of(rs2).into()))),
            Divuw { rd, rs1, rs2 } => (rd, word(quotient(u32_of(rs1).into(), u32_of(rs2).into()))),
            Remuw { rd, rs1, rs2 } => (rd, word(remainder(u32_of(rs1).into(), u32_of(rs2).into()))),

            // With one hart, a conditional store always succeeds.
            LrW { rd, rs1, .. } => (rd, load!(i32, rs1, 0)),
            LrD { rd, rs1, .. } => (rd, load!(i64, rs1, 0)),
            ScW { rd, rs1, rs2, .. } => { store!(i32, rs1, 0, u(rs2)); (rd, 0) }
            ScD { rd, rs1, rs2, .. } => { store!(i64, rs1, 0, u(rs2)); (rd, 0) }
            AmoswapW { rd, rs1, rs2, .. } => (rd, exchange!(i32, rs1, |_| u(rs2))),
            AmoswapD { rd, rs1, rs2, .. } => (rd, exchange!(i64, rs1, |_| u(rs2))),
            AmoaddW { rd, rs1, rs2, .. } => (rd, exchange!(i32, rs1, |old| plus(rs2, old as i64))),
            AmoaddD { rd, rs1, rs2, .. } => (rd, exchange!(i64, rs1, |old| plus(rs2, old as i64))),

            Ecall | Fence { .. } | FenceI | FenceTso | CNop { .. } => nothing,
            _ => return Err(format!("`{inst}` is not emulated").into()),
        };
        self.set(rd, value);
        self.pc = next;
        Ok(inst.op)
    }
}
