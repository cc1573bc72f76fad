//! Decodes the function bodies of the object files that it is given.

use std::hint::black_box;

use machine_programs::{mix, race};
use wasm::{Inst, Op};
use wasmparser::{BinaryReader, FrameKind, Operator, OperatorsReader, Parser, Payload};

/// An operand's share of the checksum.
trait Digest: Sized {
    fn digest(self) -> u64 {
        unimplemented!("wasi-libc has no such operand")
    }
}

macro_rules! digests {
    ($($operand:ty $(: |$it:ident| $digest:expr)?;)*) => {$(
        impl Digest for $operand {$(
            #[inline(always)]
            fn digest(self) -> u64 {
                let $it = self;
                $digest
            }
        )?}
    )*};
}

digests! {
    u8: |number| number.into();
    u32: |number| number.into();
    i32: |number| number as u64;
    i64: |number| number as u64;
    f32: |number| number.to_bits().into();
    f64: |number| number.to_bits();
    wasm::Vector<'_, u32>: |labels| labels.iter().map(u64::from).sum();
    wasm::BlockType: |ty| match ty {
        Self::Empty => 0,
        Self::Value { ty } => ty.0.into(),
        Self::Index { index } => index as u64,
    };
    wasm::Vector<'_, wasm::ValType>;
    [u32; 4];
    [u32; 16];

    wasmparser::Ieee32: |number| number.bits().into();
    wasmparser::Ieee64: |number| number.bits();
    wasmparser::MemArg: |access| access.offset + u64::from(access.align);
    wasmparser::BrTable<'_>: |table| {
        let labels = table.targets().map(|label| u64::from(label.unwrap()));
        labels.sum::<u64>() + u64::from(table.default())
    };
    wasmparser::BlockType: |ty| match ty {
        Self::Empty => 0,
        Self::Type(wasmparser::ValType::I32) => 0x7f,
        Self::Type(wasmparser::ValType::I64) => 0x7e,
        Self::Type(wasmparser::ValType::F32) => 0x7d,
        Self::Type(_) => 0x7c,
        Self::FuncType(index) => index.into(),
    };
    wasmparser::HeapType;
    wasmparser::Ordering;
    wasmparser::RefType;
    wasmparser::ResumeTable;
    wasmparser::TryTable;
    wasmparser::V128;
    wasmparser::ValType;
    Vec<wasmparser::ValType>;
    [u8; 16];
}

#[inline(never)]
fn ours(bodies: &[&[u8]]) -> u64 {
    let mut sum = 0_u64;
    for body in bodies {
        for found in wasm::decode_all(body, 0) {
            let Ok((_, Inst { op, .. })) = found else {
                return 0;
            };
            sum = include!(concat!(env!("ARMS"), "/wasm.rs"));
        }
    }
    sum
}

#[inline(never)]
fn their_reader(bodies: &[&[u8]]) -> u64 {
    let (mut sum, mut allocations) = (0_u64, Default::default());
    for body in bodies {
        let mut reader = OperatorsReader::new_with_allocs(BinaryReader::new(body, 0), allocations);
        while !reader.eof() {
            let Ok(operator) = reader.read() else {
                return 0;
            };
            macro_rules! arms {
                ($(@$proposal:ident $op:ident $({ $($arg:ident: $ty:ty),* })?
                    => $visit:ident $arity:tt)*) => {
                    match operator {
                        $(Operator::$op $({ $($arg),* })?
                            => mix!(sum, $op $($(, $arg.digest())*)?),)*
                        _ => return 0,
                    }
                };
            }
            sum = wasmparser::for_each_operator!(arms);
        }
        allocations = reader.into_allocations();
    }
    sum
}

struct Visitor(u64);

macro_rules! visits {
    ($(@$proposal:ident $op:ident $({ $($arg:ident: $ty:ty),* })? => $visit:ident $arity:tt)*) => {$(
        #[inline(always)]
        fn $visit(&mut self $($(, $arg: $ty)*)?) {
            self.0 = mix!(self.0, $op $($(, $arg.digest())*)?);
        }
    )*};
}

impl<'a> wasmparser::VisitOperator<'a> for Visitor {
    type Output = ();
    wasmparser::for_each_visit_operator!(visits);
}

/// Ours does not track how blocks nest, so the visitor is spared that too.
impl wasmparser::FrameStack for Visitor {
    fn current_frame(&self) -> Option<FrameKind> {
        Some(FrameKind::If)
    }
}

#[inline(never)]
fn their_visitor(bodies: &[&[u8]]) -> u64 {
    let mut visitor = Visitor(0);
    for body in bodies {
        let mut reader = BinaryReader::new(body, 0);
        while !reader.eof() {
            if reader.visit_operator(&mut visitor).is_err() {
                return 0;
            }
        }
    }
    visitor.0
}

fn main() {
    let paths = std::env::args().skip(1);
    let files: Vec<_> = paths.map(|path| std::fs::read(path).unwrap()).collect();
    let mut bodies = Vec::new();
    for file in &files {
        for payload in Parser::new(0).parse_all(file) {
            if let Payload::CodeSectionEntry(body) = payload.unwrap() {
                let mut reader = body.get_binary_reader_for_operators().unwrap();
                bodies.push(reader.read_bytes(reader.bytes_remaining()).unwrap());
            }
        }
    }
    let count = |body: &&[u8]| wasm::decode_all(body, 0).count();
    println!("{}", bodies.iter().map(count).sum::<usize>());
    assert_ne!(ours(&bodies), 0);
    race(&[
        &|| ours(black_box(&bodies)),
        &|| their_reader(black_box(&bodies)),
        &|| their_visitor(black_box(&bodies)),
    ]);
}
