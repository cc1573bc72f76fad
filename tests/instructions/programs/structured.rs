//! What test_structure.py does in Python. It prints each module in hexadecimal.

mod common;
use isa::*;

fn any_order() -> Result<Vec<u8>, Error> {
    let mut b = Builder::new();
    let (void, uint) = (b.type_void(), b.type_int(32, 0));
    let signature = b.type_function(void, &[]);
    let main = b.function(void, FunctionControl::NONE, signature);
    let entry = b.label();
    let four = b.constant(uint, 4);
    let [plain, equal, packed, padded] = [(); 4].map(|()| b.type_array(uint, four));
    b.decorate(packed, Decoration::ARRAY_STRIDE.with(&[4.into()]));
    b.decorate(padded, Decoration::ARRAY_STRIDE.with(&[16.into()]));
    let blocks = [(); 2].map(|()| b.type_struct(&[packed]));
    for block in blocks {
        b.decorate(block, Decoration::BLOCK);
        b.member_decorate(block, 0, Decoration::OFFSET.with(&[0.into()]));
    }
    let [left, right] = [(); 2].map(|()| b.spec_constant(uint, 4));
    let sum = b.i_add(uint, left, right);

    let takes_uint = b.type_function(uint, &[uint]);
    let twice = b.function(uint, FunctionControl::NONE, takes_uint);
    b.label();
    let given = b.function_parameter(uint);
    let doubled = b.i_add(uint, given, given);
    b.return_value(doubled);
    b.function_end();

    let called = b.function_call(uint, twice, &[sum]);
    let [then, merge] = [(); 2].map(|()| b.id());
    let truth = b.type_bool();
    let is_less = b.u_less_than(truth, called, four);
    b.selection_merge(merge, SelectionControl::NONE);
    b.branch_conditional(is_less, then, merge, &[]);
    b.define(then).label();
    let pointer = b.type_pointer(StorageClass::FUNCTION, plain);
    let local = b.variable(pointer, StorageClass::FUNCTION, None);
    let zeros = b.constant_null(equal);
    b.store(local, zeros, None);
    b.branch(merge);
    b.select_block(entry);
    let late = b.i_mul(uint, sum, sum);
    b.select_block(None);
    b.define(merge).label();
    let float = b.type_float(32, None);
    let one = b.constant(float, 1);
    assert_eq!(one, b.constant(float, 1.0));
    let glsl = b.ext_inst_import("GLSL.std.450");
    b.ext_inst(float, glsl, glsl_std_450::Code::SQRT, &[one]);
    let chosen = b.phi(uint, &[(late, entry), (called, then)]);
    let pointer = b.type_pointer(StorageClass::PRIVATE, uint);
    let global = b.variable(pointer, StorageClass::PRIVATE, None);
    b.store(global, chosen, None);
    b.r#return();
    b.function_end();

    b.name(main, "main");
    b.execution_mode(main, ExecutionMode::LOCAL_SIZE.with(&[1.into(); 3]));
    b.entry_point(ExecutionModel::GL_COMPUTE, main, "main", &[global]);
    b.memory_model(AddressingModel::LOGICAL, MemoryModel::GLSL450);
    b.capability(Capability::SHADER);
    b.capability(Capability::SHADER);
    b.finish()
}

fn literal<'a>(bits: u32, signed: Option<u32>, value: impl Into<Number<'a>>) -> Option<u64> {
    let mut b = Builder::new();
    let its_type = match signed {
        Some(signed) => b.type_int(bits, signed),
        None => b.type_float(bits, None),
    };
    b.constant(its_type, value);
    let bytes = b.finish().ok()?;
    let last = Module::from_bytes(&bytes).unwrap().instructions().last();
    Some(
        last?
            .unwrap()
            .decode::<InstConstant>()
            .unwrap()?
            .value
            .bits(),
    )
}

fn literals() {
    assert_eq!(literal(32, None, 1), Some(0x3f80_0000));
    assert_eq!(literal(64, None, 0.5f32), Some(0.5f64.to_bits()));
    assert_eq!(literal(32, None, 0.1), Some(0.1f32.to_bits().into()));
    assert_eq!(literal(32, None, f64::INFINITY), Some(0x7f80_0000));
    assert_eq!(
        literal(16, None, Number::from_bits(0x3c00u16)),
        Some(0x3c00)
    );
    assert_eq!(literal(64, Some(1), -1), Some(u64::MAX));
    assert_eq!(literal(8, Some(1), -128), Some(0xffff_ff80));
    assert_eq!(literal(64, Some(0), 1u8), Some(1));
    let refused = [
        literal(32, None, 16_777_217),
        literal(32, None, 0x3f80_0000u32),
        literal(32, None, 1e39),
        literal(16, None, 65520.0),
        literal(32, Some(0), -1),
        literal(32, Some(1), 1.0),
        literal(8, Some(1), 128),
        literal(64, Some(0), Number::from_bits(1u32)),
    ];
    assert_eq!(refused, [None; 8]);
    // Each half comes back, and a value between two goes to the nearer or the even one.
    let half = |bits: u64| {
        (bits & 0x3ff | u64::from(bits > 0x3ff) << 10) as f64
            * 2f64.powi((bits >> 10).max(1) as i32 - 25)
    };
    for bits in (0..0x7bff).step_by(29) {
        let between = (half(bits) + half(bits + 1)) / 2.0;
        assert_eq!(literal(16, None, -half(bits)), Some(0x8000 | bits));
        assert_eq!(literal(16, None, between), Some(bits + bits % 2));
        assert_eq!(literal(16, None, between * 1.000001), Some(bits + 1));
    }
    let mut encoder = Encoder::new(Header::default(), ByteOrder::Little);
    let (result_type, result) = (IdResultType(1), IdResult(2));
    let constant = InstConstant {
        result_type,
        result,
        value: 1.into(),
    };
    encoder.append(InstTypeFloat {
        result: IdResult(1),
        width: 32,
        floating_point_encoding: None,
    });
    encoder.append(constant);
    assert!(encoder.finish().unwrap().ends_with(&1f32.to_le_bytes()));
    assert_eq!(encode(constant).unwrap_err().kind, ErrorKind::UnknownType);
}

fn mistake(build: impl FnOnce(&mut Builder)) -> ErrorKind {
    let mut b = Builder::new();
    b.function(Id(90), FunctionControl::NONE, Id(91));
    build(&mut b);
    b.finish().unwrap_err().kind
}

fn mistakes() {
    assert_eq!(mistake(|_| {}), ErrorKind::UnclosedFunction);
    assert_eq!(mistake(|b| b.nop()), ErrorKind::OutsideBlock);
    assert_eq!(
        mistake(|b| (b.function_end(), b.nop()).1),
        ErrorKind::OutsideBlock
    );
    assert_eq!(
        mistake(|b| (b.label(), b.kill(), b.nop()).2),
        ErrorKind::OutsideBlock
    );
    assert_eq!(
        mistake(|b| (b.label(), b.function_end()).1),
        ErrorKind::UnclosedBlock
    );
    assert_eq!(mistake(|b| b.select_block(Id(5))), ErrorKind::UnknownBlock);
    let mut b = Builder::in_order(Header::default(), ByteOrder::Little);
    assert_ne!(b.type_void(), b.type_void());
}

/// Builds a function around `middle`. Returns the error and the line that it blames.
fn blamed(middle: impl FnOnce(&mut Builder, Id)) -> Option<(ErrorKind, u32)> {
    let mut b = Builder::new();
    let void = b.type_void();
    b.function(void, FunctionControl::NONE, void);
    b.label();
    middle(&mut b, void);
    b.kill();
    b.function_end();
    let error = b.finish().err()?;
    let call = error.call.unwrap();
    assert!(error.to_string().starts_with(&format!("{call}: ")));
    assert_eq!(call.file(), file!());
    Some((error.kind, call.line()))
}

#[rustfmt::skip]
fn blame() {
    use ErrorKind::*;
    let glsl = |b: &mut Builder| b.ext_inst_import("GLSL.std.450");
    let other = |b: &mut Builder| b.ext_inst_import("Unknown");
    assert_eq!(blamed(|b, v| _ = b.constant(v, 1)), Some((UnknownType, line!())));
    assert_eq!(blamed(|b, v| b.decorate(v, Decoration::LOCATION)), Some((MissingOperand, line!())));
    assert_eq!(blamed(|b, v| { let g = glsl(b); b.ext_inst(v, g, 13u32, &[]); }), Some((MissingOperand, line!())));
    assert_eq!(blamed(|b, _| { b.kill(); b.nop() }), Some((OutsideBlock, line!())));
    assert_eq!(blamed(|b, _| { b.kill(); b.label(); b.label(); }), Some((UnclosedBlock, line!())));
    assert_eq!(blamed(|b, v| b.select_block(v)), Some((UnknownBlock, line!())));
    assert_eq!(blamed(|b, _| b.name(Id(77), "a")), Some((UndefinedId, line!())));
    assert_eq!(blamed(|b, v| _ = b.define(v).undef(v)), Some((DuplicateId, line!())));
    assert_eq!(blamed(|b, v| { let g = other(b); b.ext_inst(v, g, 1u32, &[Id(77)]); }), None);
    let mut b = Builder::new();
    let (_, line) = (b.function(Id(8), FunctionControl::NONE, Id(9)), line!());
    assert_eq!(b.finish().unwrap_err().call.unwrap().line(), line);
}

fn long_composites() -> Result<Vec<u8>, Error> {
    let mut b = Builder::new();
    let uint = b.type_int(32, 0);
    let [_, pair] = [(); 2].map(|()| b.type_struct(&[uint]));
    let float = b.type_float(32, None);
    let vector = b.type_vector(float, 2);
    b.type_struct_continued_intel(&[vector]);
    let truth = b.type_bool();
    b.type_struct_continued_intel(&[truth]);
    for last in [1, 2] {
        let first = b.constant(uint, 1);
        b.constant_composite(pair, &[first]);
        let last = b.constant(uint, last);
        b.constant_composite_continued_intel(&[last]);
    }
    let mut module = StructuredModule::from_bytes(&b.finish()?)?;
    assert!(module.merge_duplicates()?.is_empty());
    let clash = module.map_ids(|_| Id(1)).unwrap_err();
    assert_eq!(clash.kind, ErrorKind::DuplicateId);
    module.to_bytes()
}

fn replaced_uses() {
    let mut b = Builder::new();
    let uint = b.type_int(32, 0);
    let [four, five] = [4, 5].map(|length| b.constant(uint, length));
    b.type_array(uint, four);
    b.name(four, "four");
    let mut module = StructuredModule::from_bytes(&b.finish().unwrap()).unwrap();
    module.replace_uses(four, five).unwrap();
    module[Section::Globals].push(
        OwnedInst::new(InstTypeBool {
            result: IdResult(9),
        })
        .unwrap(),
    );
    assert_eq!(module[Section::Names][0].to_string(), "OpName %2 \"four\"");
    assert_eq!(
        module[Section::Globals][3].to_string(),
        "%4 = OpTypeArray %1 %3"
    );
    assert_eq!(
        Module::from_bytes(&module.to_bytes().unwrap())
            .unwrap()
            .header
            .bound,
        10
    );
}

fn show(bytes: Result<Vec<u8>, Error>) {
    bytes.unwrap().iter().for_each(|byte| print!("{byte:02x}"));
    println!();
}

fn main() {
    literals();
    mistakes();
    blame();
    show(any_order());
    show(long_composites());
    replaced_uses();
    for bytes in common::modules() {
        let mut module = StructuredModule::from_bytes(&bytes).unwrap();
        assert_eq!(module.to_bytes().unwrap(), bytes);
        let loaded = Builder::from_module(&Module::from_bytes(&bytes).unwrap());
        assert_eq!(loaded.unwrap().finish().unwrap(), bytes);
        assert_eq!(module[Section::MemoryModel].len(), 1);
        module.map_ids(|id| Id(id.0 * 3)).unwrap();
        module.merge_duplicates().unwrap();
        module.compact_ids().unwrap();
        show(module.to_bytes());
    }
}
