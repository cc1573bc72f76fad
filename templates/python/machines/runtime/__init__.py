"""The code that every machine shares."""

from .assembler import assemble
from .disassembler import decode, decode_all, disassemble
from .errors import AssemblyError, DecodeError, EncodeError
from .instructions import Case, Choice, Instruction, Machine, Pseudo
from .operands import Float, Integer, Named, Names, Operand, Vector
from .storage import BitField, Fixed, Leb
from .streams import Reader

__all__ = [
    "AssemblyError",
    "BitField",
    "Case",
    "Choice",
    "DecodeError",
    "EncodeError",
    "Fixed",
    "Float",
    "Instruction",
    "Integer",
    "Leb",
    "Machine",
    "Named",
    "Names",
    "Operand",
    "Pseudo",
    "Reader",
    "Vector",
    "assemble",
    "decode",
    "decode_all",
    "disassemble",
]
