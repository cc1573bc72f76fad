//! Misuses choices and vectors, and names that Rust keeps for itself.

use isa::{decode, EncodeErrorKind as Kind, Entry, Error, Op, Op_, Port, Vector};

fn fault(op: Op<'_>) -> (Kind, &'static str) {
    let error = op.encoded_size().unwrap_err();
    (error.kind, error.operand.unwrap())
}

fn main() {
    assert_eq!(
        fault(Op::Move {
            r#type: Error(6),
            size: Error(6)
        }),
        (Kind::Overridden, "type")
    );
    // The first byte of 0 is the case `none`, and that of 128 is `near`.
    let pick = |reader| Op::Pick {
        data: Op_::None,
        out: Op_::Self_ { reader },
    };
    assert_eq!(pick(2).encoded_size(), Ok(3));
    assert_eq!(fault(pick(0)), (Kind::Overridden, "out"));
    assert_eq!(fault(pick(128)), (Kind::Overridden, "out"));
    assert_eq!(fault(pick(1 << 16)), (Kind::OutOfRange, "out"));

    let entries = [Entry::Entry {
        key: -1,
        self_: Port::FAR,
    }; 256];
    assert_eq!(
        Op::Table {
            entries: entries[1..].into()
        }
        .encoded_size(),
        Ok(2 + 255 * 4)
    );
    assert_eq!(
        fault(Op::Table {
            entries: Vector::new(&entries)
        }),
        (Kind::WrongLength, "entries")
    );
    assert_eq!(
        fault(Op::Rare {
            widths: (&[Op_::None]).into()
        }),
        (Kind::WrongLength, "widths")
    );
    let floats = Op::Floats {
        pair: [0.0; 2],
        rest: (&[0, -2]).into(),
    };
    assert_eq!(fault(floats), (Kind::Reserved, "rest"));

    // A distance from the end goes by the size that the instruction has now.
    let mut jump = decode(&[2, 0x81, 0x80, 0], 0).unwrap();
    assert_eq!(
        (jump.branch_target(100), jump.op.branch_target(100)),
        (Some(106), Some(104))
    );
    jump.op = Op::Jump { offset: 1 << 22 };
    assert_eq!(jump.branch_target(0), Some((1 << 22) + 5));
    jump.op = Op::Jump { offset: i64::MIN };
    assert_eq!(fault(jump.op), (Kind::OutOfRange, "offset"));
    assert!(jump.to_string().starts_with("jump $-92233720368547757"));
}
