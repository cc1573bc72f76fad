use isa::*;

/// The modules of the file that the first argument names. Each follows its size.
pub fn modules() -> Vec<Vec<u8>> {
    let bundle = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    let (mut rest, mut modules) = (&bundle[..], Vec::new());
    while let Some((size, after)) = rest.split_first_chunk() {
        let module;
        (module, rest) = after.split_at(u32::from_le_bytes(*size) as usize);
        modules.push(module.to_vec());
    }
    modules
}

/// What decode.c computes too: every opcode, and the size and value of every operand.
pub fn digest<'a>(insts: impl Iterator<Item = Result<Inst<'a>, Error>>) -> Result<u64, Error> {
    let mut sum = 0u64;
    let mut add = |value: u64| sum = sum.wrapping_mul(1000003).wrapping_add(value);
    for inst in insts {
        let inst = inst?;
        add(inst.code().0.into());
        add(inst.offset() as u64);
        add(inst.result().map_or(0, |id| id.0.into()));
        inst.for_each_operand(|operand| {
            add(operand.words.as_bytes().len() as u64);
            match operand.value {
                Value::Id(id) => add(id.0.into()),
                Value::Unsigned(value) => add(value),
                Value::Signed(value) => add(value as u64),
                Value::F32(value) => add(value.to_bits().into()),
                Value::F64(value) => add(value.to_bits()),
                Value::Text(text) => text.bytes().for_each(|byte| add(byte.into())),
                Value::Number(number) => add(number.bits()),
                Value::Enum(value) | Value::Opcode(value, _) => add(value.into()),
                Value::Unknown(_) => add(0),
            }
        })?;
    }
    Ok(sum)
}

pub fn verdict(digest: Result<u64, Error>) -> String {
    digest.map_or_else(|error| error.to_string(), |sum| sum.to_string())
}
