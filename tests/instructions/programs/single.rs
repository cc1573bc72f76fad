//! For each offset of each input: the instruction there, encoded again, and its text.

mod common;
use isa::*;

fn main() {
    for bytes in common::modules() {
        for offset in 0..=bytes.len() + 1 {
            let Ok(inst) = decode(&bytes, offset) else {
                println!("error");
                continue;
            };
            let encoded = encode(inst.op().unwrap()).unwrap();
            assert_eq!(encoded.len(), inst.size());
            let hex: String = encoded.iter().map(|byte| format!("{byte:02x}")).collect();
            println!("{hex} {}", inst.to_string().replace(['\r', '\n'], " "));
        }
    }
}
