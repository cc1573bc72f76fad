//! A line for each name of each instruction: the name, its opcode and its quantifiers.

use isa::Code;

fn main() {
    for code in (0..=u16::MAX).map(Code) {
        let Some(info) = code.info() else { continue };
        let quantifiers = info.operands.iter().map(|o| format!(" {:?}", o.quantifier));
        let quantifiers = quantifiers.collect::<String>().to_lowercase();
        for name in [code.to_string().as_str()].iter().chain(info.aliases) {
            println!("{name} {}{quantifiers}", Code::from_name(name).unwrap().0);
        }
    }
}
