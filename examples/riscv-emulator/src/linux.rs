//! As much of Linux as a static program needs to start, allocate and print.

use std::io::{stderr, stdout, Write};

use riscv::XReg;

use crate::{cpu::Cpu, memory::Memory, Result};

const MEMORY_SIZE: u64 = 64 << 20;
const STACK_SIZE: u64 = 8 << 20;

const EM_RISCV: u64 = 243;
const ET_EXEC: u64 = 2;
const PT_LOAD: u64 = 1;
const PT_INTERP: u64 = 3;
const PROGRAM_HEADER_SIZE: u64 = 56;

const AT_PHDR: u64 = 3;
const AT_PHNUM: u64 = 5;
const AT_PAGESZ: u64 = 6;
const AT_RANDOM: u64 = 25;

const WRITE: u64 = 64;
const EXIT: u64 = 93;
const EXIT_GROUP: u64 = 94;
const BRK: u64 = 214;
const MPROTECT: u64 = 226;
const EBADF: i64 = 9;
const ENOSYS: i64 = 38;

pub struct Process {
    pub cpu: Cpu,
    heap_start: u64,
    heap_end: u64,
}

impl Process {
    /// Loads an ELF file, and puts its arguments on the stack.
    pub fn load(file: Vec<u8>, arguments: &[String]) -> Result<Self> {
        let is_elf = file.starts_with(b"\x7fELF\x02\x01");
        let mut file = Memory(file);
        if !is_elf || file.load(16, 2)? != ET_EXEC || file.load(18, 2)? != EM_RISCV {
            return Err("it is not a static program for RV64".into());
        }
        let mut memory = Memory(vec![0; MEMORY_SIZE as usize]);
        let (headers, count) = (file.load(32, 8)?, file.load(56, 2)?);
        let (mut loaded_headers, mut heap_start) = (0, 0);
        for header in (0..count).map(|number| headers + number * PROGRAM_HEADER_SIZE) {
            match file.load(header, 4)? {
                PT_LOAD => {}
                PT_INTERP => return Err("it must be linked with -static".into()),
                _ => continue,
            }
            let (offset, address) = (file.load(header + 8, 8)?, file.load(header + 16, 8)?);
            let (stored, size) = (file.load(header + 32, 8)?, file.load(header + 40, 8)?);
            memory.bytes(address, size)?.fill(0);
            memory.write(address, file.bytes(offset, stored)?)?;
            heap_start = heap_start.max((address + size).next_multiple_of(4096));
            if offset == 0 {
                loaded_headers = address + headers;
            }
        }

        let (mut top, mut words) = (MEMORY_SIZE - 16, vec![arguments.len() as u64]);
        for argument in arguments {
            top -= argument.len() as u64 + 1;
            memory.write(top, argument.as_bytes())?;
            words.push(top);
        }
        // A null ends the arguments, the empty environment and the auxiliary vector.
        words.extend([0, 0, AT_PHDR, loaded_headers, AT_PHNUM, count]);
        words.extend([AT_PAGESZ, 4096, AT_RANDOM, MEMORY_SIZE - 16, 0, 0]);
        let stack: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        top = (top - stack.len() as u64) & !15;
        memory.write(top, &stack)?;

        let mut cpu = Cpu::new(memory, file.load(24, 8)?);
        cpu.set(XReg::SP, top);
        Ok(Self {
            cpu,
            heap_start,
            heap_end: heap_start,
        })
    }

    /// Runs the program, and returns its exit status.
    pub fn run(&mut self) -> Result<u8> {
        loop {
            self.cpu.run_to_system_call()?;
            let [a0, a1, a2] = [XReg::A0, XReg::A1, XReg::A2].map(|reg| self.cpu.get(reg));
            let result = match self.cpu.get(XReg::A7) {
                EXIT | EXIT_GROUP => return Ok(a0 as u8),
                WRITE if a0 == 1 => stdout().write(self.cpu.memory.bytes(a1, a2)?)? as i64,
                WRITE if a0 == 2 => stderr().write(self.cpu.memory.bytes(a1, a2)?)? as i64,
                WRITE => -EBADF,
                BRK => {
                    if (self.heap_start..MEMORY_SIZE - STACK_SIZE).contains(&a0) {
                        // Memory that the program gives back is zero when it gets it again.
                        let freed = self.heap_end.saturating_sub(a0);
                        self.cpu.memory.bytes(a0, freed)?.fill(0);
                        self.heap_end = a0;
                    }
                    self.heap_end as i64
                }
                // No memory is protected, and glibc does not start if this fails.
                MPROTECT => 0,
                _ => -ENOSYS,
            };
            self.cpu.set(XReg::A0, result as u64);
        }
    }
}
