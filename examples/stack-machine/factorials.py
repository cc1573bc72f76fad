"""Writes a program that prints the factorials of 1 to 20, and shows its disassembly."""

import sys
from pathlib import Path

from stack_machine import Builder, Comparison, Header, Module, Style

COUNTER = 0

b = Builder(Module(header=Header(locals=1)))
b.push(1)
again = b.mark()
b.load(COUNTER)
b.push_small(1)
b.add()
b.duplicate()
b.store(COUNTER)
b.multiply()
b.load(COUNTER)
b.print(Style.PADDED(2))
b.say("! = ")
b.duplicate()
b.print(Style.NEWLINE)
b.load(COUNTER)
b.push_small(20)
b.jump_if(Comparison.LESS, again)
b.halt()

module = b.finish()
Path(sys.argv[1]).write_bytes(module.to_bytes())
print(module.disassemble(), end="")
