//! For each module: a verdict, its text, and its typed instructions encoded in each order.

mod common;
use isa::*;

fn encoded(module: &Module, order: ByteOrder) -> Result<Vec<u8>, Error> {
    let mut typed = Encoder::new(module.header, order);
    let mut raw = Encoder::new(module.header, order);
    for inst in module.instructions() {
        let inst = inst?;
        let op = inst.op()?;
        assert!(!format!("{op:?}").is_empty());
        typed.append(op);
        raw.append(inst);
    }
    let bytes = typed.finish().unwrap();
    assert_eq!(bytes, raw.finish().unwrap());
    Ok(bytes)
}

fn main() {
    let mut out = Vec::new();
    for bytes in common::modules() {
        let module = Module::from_bytes(&bytes);
        let digest = module.and_then(|module| common::digest(module.instructions()));
        let text = module
            .and_then(|module| module.disassemble())
            .map(String::into_bytes);
        let [little, big] =
            [ByteOrder::Little, ByteOrder::Big].map(|order| encoded(&module?, order));
        out.push(common::verdict(digest).into_bytes());
        for answer in [text, little, big] {
            assert_eq!(answer.as_ref().err(), digest.as_ref().err());
            out.push(answer.unwrap_or_default());
        }
    }
    let sized = out
        .iter()
        .flat_map(|part| [(part.len() as u32).to_le_bytes().to_vec(), part.clone()]);
    std::fs::write(
        std::env::args().nth(2).unwrap(),
        sized.collect::<Vec<_>>().concat(),
    )
    .unwrap();
}
