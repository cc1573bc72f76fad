//! Builds and misuses RISC-V instructions.

use std::error::Error;

use isa::{decode, decode_all, Csr, FReg, Op, Rounding, XReg};

fn fault(op: Op) -> String {
    let error: Box<dyn Error> = op.encode(&mut [0; 4]).unwrap_err().into();
    error.to_string()
}

fn main() {
    let (a0, zero, mut buffer) = (XReg::A0, XReg::X0, [0; 4]);
    let addi = |rd, imm| Op::Addi {
        rd,
        rs1: XReg::SP,
        imm,
    };
    assert_eq!(addi(a0, -16).encode(&mut buffer), Ok(4));
    assert_eq!(u32::from_le_bytes(buffer), 0xff01_0513);
    assert_eq!(
        format!("{:?}", addi(a0, -16)),
        "Addi { rd: a0, rs1: sp, imm: -16 }"
    );
    assert_eq!(
        (a0.index(), usize::from(XReg::FP), Csr(0x7ff).name()),
        (10, 8, None)
    );

    let beq = |offset| Op::Beq {
        rs1: a0,
        rs2: zero,
        offset,
    };
    assert_eq!(beq(-8).branch_target(4), Some(u64::MAX - 3));
    assert_eq!(addi(a0, 0).branch_target(4), None);

    let f = FReg::FA0;
    for (op, message) in [
        (addi(a0, 2048), "`imm` of addi is out of range"),
        (addi(a0, i32::MIN), "`imm` of addi is out of range"),
        (addi(XReg(32), 0), "`rd` of addi is out of range"),
        (beq(3), "`offset` of beq must go in steps of 2"),
        (
            Op::CSub {
                rd: a0,
                rs2: XReg::T0,
            },
            "`rs2` of c.sub is out of range",
        ),
        (
            Op::CLui {
                rd: XReg::SP,
                imm: 1,
            },
            "`rd` of c.lui has a reserved value",
        ),
        (
            Op::CLui { rd: a0, imm: 32 },
            "`imm` of c.lui is out of range",
        ),
        (
            Op::FsqrtD {
                fd: f,
                fs1: f,
                rm: Rounding(5),
            },
            "`rm` of fsqrt.d has a reserved value",
        ),
        (
            Op::Csrrw {
                rd: zero,
                csr: Csr::CYCLE,
                rs1: zero,
            },
            "`rd` of csrrw makes bytes that mean something else",
        ),
    ] {
        assert_eq!(fault(op), message);
    }
    let short = beq(2).encode(&mut [0; 3]).unwrap_err().to_string();
    assert_eq!(short, "beq does not fit in the buffer, which needs 4 bytes");

    let error: Box<dyn Error> = decode(&[0, 0, 0x0b, 0, 0, 0], 2).unwrap_err().into();
    assert_eq!(
        error.to_string(),
        "at byte 2: no instruction has these bytes"
    );

    // The iterator gives what `decode` gives at each offset, among bytes of any kind.
    let code: Vec<u8> = (0..50_001_u32)
        .map(|n| (n.wrapping_mul(n ^ 0x9e37_79b9) >> 13) as u8)
        .collect();
    for end in code.len() - 12..code.len() {
        let mut offset = 1;
        for found in decode_all(&code[..end], offset) {
            assert_eq!(
                found,
                decode(&code[..end], offset).map(|inst| (offset, inst))
            );
            offset += found.map_or_else(|error| error.size, |(_, inst)| inst.size);
        }
        assert!(offset >= end);
    }
}
