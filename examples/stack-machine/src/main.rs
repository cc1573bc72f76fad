//! Runs a program of the machine that metadata/stack_machine.yaml describes.

use isa::{Comparison, Id, Module, Op, Style, Value, With};
use std::collections::HashMap;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Machine {
    stack: Vec<i64>,
    locals: Vec<i64>,
    labels: HashMap<Id, usize>,
    next: usize,
}

impl Machine {
    fn execute(&mut self, op: Op) -> Result<()> {
        match op {
            Op::Halt(_) => self.next = usize::MAX,
            Op::Mark(_) => {}
            Op::Jump(jump) => self.jump(jump.target.id())?,
            Op::JumpIf(jump) => {
                let (b, a) = (self.pop()?, self.pop()?);
                let holds = match jump.comparison {
                    Comparison::EQUAL => a == b,
                    Comparison::NOT_EQUAL => a != b,
                    Comparison::LESS => a < b,
                    Comparison::GREATER => a > b,
                    other => Err(format!("there is no comparison {other}"))?,
                };
                if holds {
                    self.jump(jump.target.id())?;
                }
            }
            Op::Push(push) => self.stack.push(push.value),
            Op::PushSmall(push) => self.stack.push(push.value.into()),
            Op::Drop(_) => _ = self.pop()?,
            Op::Duplicate(_) => {
                let top = self.pop()?;
                self.stack.extend([top, top]);
            }
            Op::Swap(_) => {
                let reversed = [self.pop()?, self.pop()?];
                self.stack.extend(reversed);
            }
            Op::Load(load) => {
                let value = *self.local(load.local)?;
                self.stack.push(value);
            }
            Op::Store(store) => *self.local(store.local)? = self.pop()?,
            Op::Add(_) => self.calculate(i64::checked_add)?,
            Op::Subtract(_) => self.calculate(i64::checked_sub)?,
            Op::Multiply(_) => self.calculate(i64::checked_mul)?,
            Op::Divide(_) => self.calculate(i64::checked_div)?,
            Op::Print(print) => show(self.pop()?, print.style),
            Op::Say(say) => print!("{}", say.text),
            other => Err(format!("{other:?} is not implemented"))?,
        }
        Ok(())
    }

    fn pop(&mut self) -> Result<i64> {
        Ok(self.stack.pop().ok_or("the stack is empty")?)
    }

    fn local(&mut self, index: u8) -> Result<&mut i64> {
        Ok(self
            .locals
            .get_mut(usize::from(index))
            .ok_or("there is no such local")?)
    }

    fn jump(&mut self, label: Id) -> Result<()> {
        self.next = *self.labels.get(&label).ok_or("there is no such label")?;
        Ok(())
    }

    fn calculate(&mut self, operation: fn(i64, i64) -> Option<i64>) -> Result<()> {
        let (b, a) = (self.pop()?, self.pop()?);
        self.stack
            .push(operation(a, b).ok_or("the result is out of range")?);
        Ok(())
    }
}

fn show(number: i64, style: With<Style>) {
    let width = match style.param(0) {
        Some(Value::Unsigned(width)) => width as usize,
        _ => 0,
    };
    if style.value.contains(Style::HEX) {
        print!("{number:#width$x}");
    } else {
        print!("{number:width$}");
    }
    if style.value.contains(Style::NEWLINE) {
        println!();
    }
}

fn run() -> Result<()> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("name a program")?)?;
    let module = Module::from_bytes(&bytes)?;
    let (mut program, mut labels) = (Vec::new(), HashMap::new());
    for inst in module.instructions() {
        let inst = inst?;
        labels.extend(inst.result().map(|label| (label, program.len())));
        program.push((inst.offset(), inst.op()?));
    }
    let locals = vec![0; module.header.locals.into()];
    let mut machine = Machine {
        stack: Vec::new(),
        locals,
        labels,
        next: 0,
    };
    while let Some(&(offset, op)) = program.get(machine.next) {
        machine.next += 1;
        machine
            .execute(op)
            .map_err(|error| format!("at byte {offset}: {error}"))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
