"""The code that every instruction set shares."""

from .assembler import assemble
from .builder import Builder
from .facts import Encoding, Info, KindInfo, OperandInfo, SetInfo
from .module import Module
from .reader import DecodeError
from .records import Instruction, InstUnknown, Record
from .single import decode
from .tokens import AssemblyError
from .values import Bits, Enum, Mask, Opcode, Words
from .writer import EncodeError

__all__ = [
    "AssemblyError",
    "Bits",
    "Builder",
    "DecodeError",
    "EncodeError",
    "Encoding",
    "Enum",
    "Info",
    "InstUnknown",
    "Instruction",
    "KindInfo",
    "Mask",
    "Module",
    "Opcode",
    "OperandInfo",
    "Record",
    "SetInfo",
    "Words",
    "assemble",
    "decode",
]
