//! Builds, changes and misuses WebAssembly instructions.

use isa::{decode, decode_all, BlockType, DecodeErrorKind, EncodeErrorKind as Kind, Op, ValType};

fn bytes(op: Op<'_>) -> Vec<u8> {
    let mut buffer = vec![0; op.encoded_size().unwrap()];
    assert_eq!(op.encode(&mut buffer), Ok(buffer.len()));
    assert_eq!(decode(&buffer, 0).unwrap().op, op);
    buffer
}

fn fault(op: Op<'_>, room: usize) -> (Kind, Option<&'static str>) {
    let mut buffer = vec![0xaa; room];
    let error = op.encode(&mut buffer).unwrap_err();
    assert_eq!(buffer, vec![0xaa; room]);
    (error.kind, error.operand)
}

fn with_function(code: &[u8], number: u32) -> Vec<u8> {
    let (mut inst, mut buffer) = (decode(code, 0).unwrap(), [0; 16]);
    let Op::Call { function } = &mut inst.op else {
        panic!()
    };
    *function = number;
    let size = inst.encode(&mut buffer).unwrap();
    assert_eq!(inst.encoded_size(), Ok(size));
    buffer[..size].to_vec()
}

fn main() {
    assert_eq!(bytes(Op::I32Const { value: -65 }), [0x41, 0xbf, 0x7f]);
    assert_eq!(
        bytes(Op::I32Load {
            offset: 300,
            align: 2
        }),
        [0x28, 2, 0xac, 2]
    );
    assert_eq!(
        bytes(Op::Block {
            ty: BlockType::Value { ty: ValType::F64 }
        }),
        [2, 0x7c]
    );
    assert_eq!(
        bytes(Op::Block {
            ty: BlockType::Index { index: 64 }
        }),
        [2, 0xc0, 0]
    );
    assert_eq!(
        bytes(Op::V128Const {
            lanes: [1, 0, 0, 0]
        })[..4],
        [0xfd, 12, 1, 0]
    );
    let table = Op::BrTable {
        labels: (&[1, 200]).into(),
        fallback: 3,
    };
    assert_eq!(bytes(table), [0x0e, 2, 1, 0xc8, 1, 3]);
    assert_eq!(table.to_string(), "br_table 1 200 3");
    assert_eq!(table.mnemonic(), "br_table");

    // A padded number keeps its width until it needs more. Any other gets its shortest.
    assert_eq!(
        with_function(&[0x10, 0x80, 0x80, 0x80, 0x80, 0], 300),
        [0x10, 0xac, 0x82, 0x80, 0x80, 0]
    );
    assert_eq!(
        with_function(&[0x10, 0x80, 0], 1 << 14),
        [0x10, 0x80, 0x80, 1]
    );
    assert_eq!(with_function(&[0x10, 0xac, 2], 1), [0x10, 1]);

    let padded = [0x0e, 0x82, 0, 0x81, 0x80, 0, 0xc8, 1, 0x83, 0];
    let (mut inst, mut buffer) = (decode(&padded, 0).unwrap(), [0; 16]);
    assert_eq!((inst.op, bytes(inst.op)), (table, bytes(table)));
    assert_eq!(
        (inst.encode(&mut buffer), &buffer[..10]),
        (Ok(10), &padded[..])
    );
    let Op::BrTable { labels, .. } = &mut inst.op else {
        panic!()
    };
    assert_eq!((labels.len(), labels.iter().collect()), (2, vec![1, 200]));
    *labels = (&[7]).into();
    assert_eq!(
        (inst.encode(&mut buffer), &buffer[..6]),
        (Ok(6), &[0x0e, 0x81, 0, 7, 0x83, 0][..])
    );

    assert_eq!(
        fault(
            Op::I32Load {
                offset: 0,
                align: 32
            },
            9
        ),
        (Kind::Reserved, Some("align"))
    );
    assert_eq!(
        fault(Op::I8x16ExtractLaneS { lane: 256 }, 9),
        (Kind::OutOfRange, Some("lane"))
    );
    let no_type = BlockType::Value { ty: ValType(0x40) };
    assert_eq!(
        fault(Op::If { ty: no_type }, 9),
        (Kind::Reserved, Some("ty"))
    );
    assert_eq!(fault(table, 0), (Kind::ShortBuffer { needed: 6 }, None));
    assert_eq!(
        fault(table, 4),
        (Kind::ShortBuffer { needed: 6 }, Some("labels"))
    );
    assert_eq!(
        fault(table, 5),
        (Kind::ShortBuffer { needed: 6 }, Some("fallback"))
    );
    // What cannot be encoded still prints.
    assert_eq!(
        Op::I32Load {
            offset: 0,
            align: 999
        }
        .to_string(),
        "i32.load align=2**999"
    );

    let found: Vec<_> = decode_all(&[0xff, 0x01, 0xff, 0x0b, 0x41], 1)
        .map(|one| {
            one.map(|(at, inst)| (at, inst.op))
                .map_err(|e| (e.offset, e.kind))
        })
        .collect();
    let (unknown, truncated) = (DecodeErrorKind::Unknown, DecodeErrorKind::Truncated);
    assert_eq!(
        found,
        [
            Ok((1, Op::Nop)),
            Err((2, unknown)),
            Ok((3, Op::End)),
            Err((4, truncated))
        ]
    );
    assert_eq!(decode(&[1], usize::MAX).unwrap_err().kind, truncated);
    assert_eq!(decode_all(&[1], usize::MAX).count(), 0);
}
