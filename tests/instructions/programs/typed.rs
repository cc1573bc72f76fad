//! The typed instructions of pitfalls.spvasm in both byte orders, and the builder's faults.

mod common;
use isa::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

struct Counting(AtomicUsize);

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(1, Relaxed);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        System.dealloc(pointer, layout)
    }
}

#[global_allocator]
static ALLOCATIONS: Counting = Counting(AtomicUsize::new(0));

fn all<'a, T: Instruction<'a>>(module: &Module<'a>) -> Vec<T> {
    module
        .instructions()
        .filter_map(|inst| inst.unwrap().decode().unwrap())
        .collect()
}

fn shown(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
        .replace("Unsigned", "")
        .replace("Id(Id", "(Id")
}

fn pitfalls(module: &Module) {
    let constants = all::<InstConstant>(module);
    assert_eq!(
        constants[0].value.as_integer(),
        Some(-0x0123_4567_89ab_cdf0)
    );
    assert_eq!(
        constants[0].value.words().collect::<Vec<_>>(),
        [0x7654_3210, 0xfedc_ba98]
    );
    assert_eq!(
        constants[1].value.number_type(),
        Some(NumberType::Unsigned(32))
    );
    assert_eq!(constants[2].value.as_float(), Some(0.1));
    assert_eq!(constants[3].value.as_integer(), Some(-2));

    let cases = |switch: &InstSwitch| -> Vec<_> {
        switch
            .target
            .map(|(number, label)| (number.as_integer().unwrap(), label.0))
            .collect()
    };
    let switches = all::<InstSwitch>(module);
    assert_eq!(cases(&switches[0]), [(0x1_0000_0002, 21), (-1, 22)]);
    assert_eq!(cases(&switches[1]), [(2, 21), (1, 22), (9, 23)]);

    let operands = all::<InstImageSampleExplicitLod>(module)[0].image_operands;
    assert!(operands
        .value
        .contains(ImageOperands::GRAD | ImageOperands::MIN_LOD));
    assert_eq!(
        shown(operands),
        "Grad|ConstOffset|MinLod[(Id(33)), (Id(34)), (Id(35)), (Id(36))]"
    );

    let decorations = all::<InstDecorate>(module);
    assert_eq!(decorations[0].decoration.value, Decoration::BANK_BITS_INTEL);
    assert!(shown(decorations[0].decoration).ends_with("[(4), (5), (6)]"));
    assert!(
        matches!(decorations[1].decoration.param(0), Some(Value::Text(text)) if text == "name")
    );

    let embedded = all::<InstSpecConstantOp>(module)[0].opcode;
    assert_eq!(embedded.value.code(), Some(Code::COMPOSITE_EXTRACT));
    assert_eq!(shown(embedded), "OpCompositeExtract[(Id(41)), (1), (2)]");

    let copy = all::<InstCopyMemory>(module)[0];
    assert_eq!(
        shown(copy.memory_access.unwrap()),
        "Aligned|MakePointerAvailable[(16), (Id(11))]"
    );
    assert_eq!(
        shown(copy.memory_access_2.unwrap()),
        "Volatile|Aligned[(4)]"
    );

    assert_eq!(all::<InstTypeImage>(module)[0].dim, Dim::DIM_1D);
    assert_eq!(
        all::<InstFunction>(module)[0].function_control,
        FunctionControl::NONE
    );

    let entry = all::<InstEntryPoint>(module)[0];
    assert_eq!(entry.name.to_string(), "größe");
    assert_eq!(
        entry.name.as_str().is_some(),
        module.byte_order() == ByteOrder::Little
    );
    assert_eq!(entry.interface.collect::<Vec<_>>(), [IdRef(50), IdRef(51)]);

    let power = all::<glsl_std_450::InstPow>(module)[0];
    assert_eq!((power.x, power.y), (IdRef(12), IdRef(72)));
    assert!(all::<open_cl_std::InstFmin>(module).is_empty());
}

fn fault(build: impl FnOnce(&mut Builder)) -> (ErrorKind, usize) {
    let mut builder = Builder::new();
    build(&mut builder);
    let error = builder.finish().unwrap_err();
    (error.kind, error.offset)
}

fn builder_faults() {
    use ErrorKind::*;
    let (id, location) = (Id(1), Decoration::LOCATION);
    assert_eq!(fault(|b| b.decorate(id, location)), (MissingOperand, 32));
    assert_eq!(
        fault(|b| b.decorate(id, location.with(&[1.into(); 2]))),
        (ExtraOperand, 36)
    );
    assert_eq!(
        fault(|b| b.decorate(id, location.with(&[(-1).into()]))),
        (BadValue, 32)
    );
    assert_eq!(
        fault(|b| b.decorate(id, location.with(&[id.into()]))),
        (BadValue, 32)
    );
    assert_eq!(fault(|b| b.name(id, "a\0b")), (BadValue, 28));
    assert_eq!(fault(|b| b.name(id, &"a".repeat(1 << 18))), (TooLong, 20));
    assert_eq!(
        fault(|b| b.source(SourceLanguage::GLSL, 1, None, Some(""))),
        (MissingOperand, 32)
    );
    let too_narrow = |b: &mut Builder| {
        let wide = b.type_int(64, 0);
        b.constant(wide, Number::from_bits(1u32));
    };
    assert_eq!(fault(too_narrow), (BadValue, 48));
}

fn main() {
    let modules = common::modules();
    for bytes in &modules[..2] {
        pitfalls(&Module::from_bytes(bytes).unwrap());
    }
    builder_faults();

    assert_eq!(
        (Code::ENTRY_POINT.0, Code::ENTRY_POINT.to_string()),
        (15, "OpEntryPoint".into())
    );
    assert_eq!(Code::REPORT_INTERSECTION_NV, Code::REPORT_INTERSECTION_KHR);
    assert_eq!(
        format!("{} {}", Code(65000), MemoryAccess(0x4000_0001)),
        "OpUnknown(65000) Volatile|0x40000000"
    );

    let mut builder = Builder::new();
    builder.spec_constant_op(Id(7), Code::I_ADD.with(&[Id(8).into(), Id(9).into()]));
    builder.append(InstLabel {
        result: IdResult(40),
    });
    assert_eq!(builder.id(), Id(41));
    let text = Module::from_bytes(&builder.finish().unwrap())
        .unwrap()
        .disassemble()
        .unwrap();
    assert!(
        text.ends_with("0x2a\n; schema: 0x0\n%1 = OpSpecConstantOp %7 IAdd %8 %9\n%40 = OpLabel\n")
    );

    let large = Module::from_bytes(&modules[2]).unwrap();
    let before = ALLOCATIONS.0.load(Relaxed);
    let count = large
        .instructions()
        .map(|inst| inst.unwrap().op().unwrap())
        .count();
    common::digest(large.instructions()).unwrap();
    println!(
        "{count} instructions twice, {} allocations",
        ALLOCATIONS.0.load(Relaxed) - before
    );
}
