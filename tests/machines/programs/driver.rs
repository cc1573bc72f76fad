//! Prints a line for each input in a file, where each follows its length in two bytes.

use std::io::{BufWriter, Write};

const ADDRESS: u64 = 1 << 40;

fn main() -> std::io::Result<()> {
    let file = std::fs::read(std::env::args().nth(1).unwrap())?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    let (mut at, mut buffer) = (0, [0; 1024]);
    while at < file.len() {
        let start = at + 2;
        at = start + usize::from(u16::from_be_bytes([file[at], file[at + 1]]));
        match isa::decode(&file[..at], start) {
            Ok(inst) => {
                let size = inst.encode(&mut buffer).unwrap();
                write!(out, "{} ", inst.size)?;
                for byte in &buffer[..size] {
                    write!(out, "{byte:02x}")?;
                }
                match inst.branch_target(ADDRESS) {
                    Some(target) => writeln!(out, " {target} {inst}")?,
                    None => writeln!(out, " - {inst}")?,
                }
            }
            Err(error) => {
                assert_eq!(error.offset, start);
                let kind = format!("{:?}", error.kind).to_lowercase();
                writeln!(out, "error {kind} {}", error.size)?;
            }
        }
    }
    out.flush()
}
