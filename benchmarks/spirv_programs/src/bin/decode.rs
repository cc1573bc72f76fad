//! Prints the least seconds that each decoder takes for a module. They take turns.

use ours::{Module, Op, Value};
use rspirv::binary::{Consumer, ParseAction};
use rspirv::dr;
use std::hint::black_box;

/// CPU time, as on a busy machine the clock would count most against the slowest.
fn cpu_seconds() -> f64 {
    extern "C" {
        fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32;
    }
    const THIS_THREAD: i32 = 3;
    let mut time = [0; 2];
    assert_eq!(unsafe { clock_gettime(THIS_THREAD, &mut time) }, 0);
    time[0] as f64 + time[1] as f64 / 1e9
}

/// Counts operands and keeps nothing, which is the least that rspirv can be asked to do.
struct Counter(u64);

impl Consumer for Counter {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: dr::ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, inst: dr::Instruction) -> ParseAction {
        let ids = u64::from(inst.result_type.is_some()) + u64::from(inst.result_id.is_some());
        self.0 += ids + inst.operands.len() as u64;
        ParseAction::Continue
    }
}

fn parse(bytes: &[u8]) -> u64 {
    let mut counter = Counter(0);
    rspirv::binary::parse_bytes(bytes, &mut counter).unwrap();
    counter.0
}

fn load(bytes: &[u8]) -> u64 {
    black_box(dr::load_bytes(bytes).unwrap()).functions.len() as u64
}

/// Every operand's value goes into a sum, so none can be skipped.
fn decode(bytes: &[u8]) -> u64 {
    let (mut count, mut sum) = (0, 0u64);
    for inst in Module::from_bytes(bytes).unwrap().instructions() {
        let visited = inst.unwrap().for_each_operand(|operand| {
            count += 1;
            sum = sum.wrapping_add(match operand.value {
                Value::Id(id) => id.0.into(),
                Value::Unsigned(number) => number,
                Value::Signed(number) => number as u64,
                Value::F32(number) => number.to_bits().into(),
                Value::F64(number) => number.to_bits(),
                Value::Text(text) => text.as_str().unwrap().len() as u64,
                Value::Number(number) => number.bits(),
                Value::Enum(number) | Value::Opcode(number, _) => number.into(),
                Value::Unknown(_) => unreachable!(),
            });
        });
        visited.unwrap();
    }
    black_box(sum);
    count
}

/// An `Op` reads its lists and parameters on demand, so this asks for those in the module.
fn typed(bytes: &[u8]) -> u64 {
    fn read_all<T>(items: impl Iterator<Item = T>) {
        items.for_each(|item| _ = black_box(item));
    }
    let read = |value: Value| _ = black_box(value);
    let mut count = 0;
    for inst in Module::from_bytes(bytes).unwrap().instructions() {
        let op = inst.unwrap().op();
        match black_box(op.as_ref().unwrap()) {
            Op::AccessChain(chain) => read_all(chain.indexes),
            Op::BranchConditional(branch) => read_all(branch.branch_weights),
            Op::CompositeConstruct(composite) => read_all(composite.constituents),
            Op::CompositeExtract(extract) => read_all(extract.indexes),
            Op::ConstantComposite(composite) => read_all(composite.constituents),
            Op::ExtInst(call) => read_all(call.operands),
            Op::FunctionCall(call) => read_all(call.arguments),
            Op::Switch(switch) => read_all(switch.target),
            Op::VectorShuffle(shuffle) => read_all(shuffle.components),
            Op::Decorate(decorate) => decorate.decoration.for_each_param(read),
            Op::ImageSampleExplicitLod(sample) => sample.image_operands.for_each_param(read),
            Op::Name(name) => _ = black_box(name.name.as_str()),
            _ => {}
        }
        count += 1;
    }
    count
}

fn main() {
    let bytes = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    assert_eq!(decode(&bytes), parse(&bytes), "both see every operand");
    let mut least = [f64::MAX; 4];
    for _ in 0..25 {
        for (least, work) in least.iter_mut().zip([decode, typed, parse, load]) {
            let start = cpu_seconds();
            black_box(work(black_box(&bytes)));
            *least = least.min(cpu_seconds() - start);
        }
    }
    println!("{}", least.map(|seconds| seconds.to_string()).join(" "));
}
