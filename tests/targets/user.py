import ctypes
import sys

import meanings

print("length", meanings.length("hé"))
units = (meanings.TCHAR * 3)()
meanings.fill(units)
print("fill", [ord(unit) if isinstance(unit, bytes | str) else unit for unit in units])
print("title", meanings.title(), meanings.released())
print("numbers", meanings.fetch(), meanings.word())
block = bytearray(5 if sys.platform == "win32" else 2)
meanings.mark(block)
print("mark", list(block))
try:
    print("error", int(meanings.fail() != 0x80004005))
except meanings.ComError:
    print("error 1")
print("entry", ctypes.sizeof(meanings.Entry), meanings.entry_size())
with meanings.door_open(), meanings.gate_open():
    print("label", meanings.label(), meanings.released())
print("closed", meanings.released())
print("counted", meanings.count_up(3).tolist())
print("constants", int(meanings.FATAL), meanings.trip_length(meanings.START))
print("ones", repr(meanings.YES).lower(), meanings.ONE)
