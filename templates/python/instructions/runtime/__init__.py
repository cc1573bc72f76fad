"""The code that every instruction set shares."""

from .facts import Encoding, Info, KindInfo, OperandInfo, SetInfo
from .module import Builder, Module
from .reader import DecodeError
from .records import Instruction, InstUnknown, Record
from .values import Bits, Enum, Mask, Opcode, Words
from .writer import EncodeError

__all__ = [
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
]
