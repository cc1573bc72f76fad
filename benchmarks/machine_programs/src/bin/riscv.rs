//! Decodes the instructions in a file that both decoders know.

use std::hint::black_box;

use machine_programs::{mix, race, Digest};
use riscv::{Inst, Op};
use riscv_decode::Instruction;

#[inline(never)]
fn ours(code: &[u8]) -> u64 {
    let mut sum = 0_u64;
    for found in riscv::decode_all(code, 0) {
        let Ok((_, Inst { op, .. })) = found else {
            return 0;
        };
        sum = include!(concat!(env!("ARMS"), "/riscv.rs"));
    }
    sum
}

#[inline(never)]
fn ours_by_offset(code: &[u8]) -> u64 {
    let (mut sum, mut offset) = (0_u64, 0);
    while offset < code.len() {
        let Ok(Inst { op, size }) = riscv::decode(code, offset) else {
            return 0;
        };
        offset += size;
        sum = include!(concat!(env!("ARMS"), "/riscv.rs"));
    }
    sum
}

/// What the arms cost with no decoding at all.
#[inline(never)]
fn already_decoded(ops: &[Op]) -> u64 {
    ops.iter()
        .fold(0, |sum, &op| include!(concat!(env!("ARMS"), "/riscv.rs")))
}

fn signed(number: u32, bits: u32) -> i32 {
    (number << (32 - bits)) as i32 >> (32 - bits)
}

macro_rules! by_format {
    ($sum:ident, $inst:expr, $i:ident, $($($name:ident)* => $operands:tt,)*) => {
        match $inst {
            $($(Instruction::$name($i) => by_format!(@mix $sum, $name, $operands),)*)*
            Instruction::Ecall => mix!($sum, Ecall),
            Instruction::Ebreak => mix!($sum, Ebreak),
            Instruction::FenceI => mix!($sum, FenceI),
            Instruction::Illegal => mix!($sum, CUnimp),
            _ => return 0,
        }
    };
    (@mix $sum:ident, $name:ident, [$($operand:expr),*]) => {
        mix!($sum, $name $(, $operand.digest())*)
    };
}

#[inline(never)]
fn theirs(mut code: &[u8]) -> u64 {
    let mut sum = 0_u64;
    loop {
        let word = match *code {
            [a, b, ref rest @ ..] if a & 3 != 3 => {
                code = rest;
                u32::from_le_bytes([a, b, 0, 0])
            }
            [a, b, c, d, ref rest @ ..] => {
                code = rest;
                u32::from_le_bytes([a, b, c, d])
            }
            _ => return sum,
        };
        let Ok(inst) = riscv_decode::decode(word) else {
            return 0;
        };
        // It has no methods for a rounding mode and an ordering, so they come from the word.
        sum = by_format! {
            sum, inst, i,
            Lui Auipc => [i.rd(), i.imm() >> 12],
            Jal => [i.rd(), signed(i.imm(), 21)],
            Beq Bne Blt Bge Bltu Bgeu => [i.rs1(), i.rs2(), signed(i.imm(), 13)],
            Jalr Lb Lh Lw Lbu Lhu Lwu Ld Flw Addi Slti Sltiu Xori Ori Andi Addiw
                => [i.rd(), i.rs1(), signed(i.imm(), 12)],
            Sb Sh Sw Sd Fsw => [i.rs1(), i.rs2(), signed(i.imm(), 12)],
            Slli Srli Srai Slliw Srliw Sraiw => [i.rd(), i.rs1(), i.shamt()],
            Add Sub Sll Slt Sltu Xor Srl Sra Or And Mul Mulh Mulhsu Mulhu Div Divu Rem Remu
            Addw Subw Sllw Srlw Sraw Mulw Divw Divuw Remw Remuw
            Fsgnjs Fsgnjns Fsgnjxs Fmins Fmaxs Feqs Flts Fles => [i.rd(), i.rs1(), i.rs2()],
            Fence => [i.pred(), i.succ()],
            Csrrw Csrrs Csrrc => [i.rd(), i.csr(), i.rs1()],
            Csrrwi Csrrsi Csrrci => [i.rd(), i.csr(), i.zimm()],
            Fmadds Fmsubs Fnmsubs Fnmadds => [i.rd(), i.rs1(), i.rs2(), i.rs3(), i.0 >> 12 & 7],
            Fadds Fsubs Fmuls Fdivs => [i.rd(), i.rs1(), i.rs2(), i.0 >> 12 & 7],
            Fsqrts Fcvtws Fcvtwus Fcvtsw Fcvtswu => [i.rd(), i.rs1(), i.0 >> 12 & 7],
            Fmvxw Fmvwx Fclasss => [i.rd(), i.rs1()],
            AmoswapW AmoaddW AmoxorW AmoandW AmoorW AmominW AmomaxW AmominuW AmomaxuW LrW ScW
            AmoswapD AmoaddD AmoxorD AmoandD AmoorD AmominD AmomaxD AmominuD AmomaxuD LrD ScD
                => [i.rd(), i.rs1(), i.rs2(), i.0 >> 25 & 3],
        };
    }
}

fn main() {
    let text = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    let (mut code, mut ops, mut total) = (Vec::new(), Vec::new(), 0);
    for found in riscv::decode_all(&text, 0) {
        let (offset, inst) = found.unwrap();
        let bytes = &text[offset..offset + inst.size];
        total += 1;
        if theirs(bytes) != 0 {
            assert_eq!(ours(bytes), theirs(bytes), "{inst}");
            code.extend(bytes);
            ops.push(inst.op);
        }
    }
    println!("{} {total}", ops.len());
    race(&[
        &|| ours(black_box(&code)),
        &|| ours_by_offset(black_box(&code)),
        &|| theirs(black_box(&code)),
        &|| already_decoded(black_box(&ops)),
    ]);
}
