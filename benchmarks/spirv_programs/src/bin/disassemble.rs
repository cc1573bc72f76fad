use std::io::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("name a module")?)?;
    let text = ours::Module::from_bytes(&bytes)?.disassemble()?;
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
