//! Runs a static Linux program for RISC-V: `emulator PROGRAM ARGUMENTS`.

mod cpu;
mod linux;
mod memory;

use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn run() -> Result<u8> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let path = arguments.first().ok_or("give a program to run")?;
    let file = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
    let mut process = linux::Process::load(file, &arguments)?;
    process
        .run()
        .map_err(|error| format!("at {:#x}: {error}", process.cpu.pc).into())
}

fn main() -> ExitCode {
    ExitCode::from(run().unwrap_or_else(|error| {
        eprintln!("emulator: {error}");
        125
    }))
}
