"""Uses Win32 through generated bindings, and prints what it finds as JSON."""

import ctypes
import json
import sys
import weakref

import win32
from win32 import Foundation, Globalization
from win32.Storage import FileSystem as fs
from win32.System import Com, Registry
from win32.System.Com import StructuredStorage

found = {}


def open_file(path, access, disposition):
    return fs.CreateFileW(path, access, 0, None, disposition, fs.FILE_ATTRIBUTE_NORMAL)


with open_file(sys.argv[1], fs.FILE_GENERIC_WRITE, fs.CREATE_ALWAYS) as file:
    found["written"] = fs.WriteFile(file, b"written by Python")
# It is not shared, so this fails unless the first handle was closed.
with open_file(sys.argv[1], fs.FILE_GENERIC_READ, fs.OPEN_EXISTING) as file:
    room = bytearray(64)
    found["read"] = room[: fs.ReadFile(file, room)].decode()
try:
    open_file(sys.argv[1] + ".absent", fs.FILE_GENERIC_READ, fs.OPEN_EXISTING)
except FileNotFoundError as error:
    found["last error"] = error.winerror, ctypes.get_last_error()

pages = []
Globalization.EnumSystemCodePagesW(
    lambda page: pages.append(ctypes.wstring_at(page)) or True,
    Globalization.CP_INSTALLED,
)
found["callback"] = "1252" in pages

path = "Software\\Bindsmith grün"
status, key = Registry.RegCreateKeyW(Registry.HKEY_CURRENT_USER, path)
with key:
    statuses = [
        status,
        Registry.RegSetValueExW(key, "n", Registry.REG_BINARY, b"\1\2\3"),
    ]
    status, kind, size = Registry.RegQueryValueExW(key, "n", room)
statuses += [status, Registry.RegDeleteKeyW(Registry.HKEY_CURRENT_USER, path)]
found["registry"] = statuses, kind.name, list(room[:size])


class Collector(Com.IStream):
    def __init__(self):
        self.data = b""

    def Write(self, pv):
        if len(self.data) > 10_000:
            raise win32.ComError(Foundation.STG_E_MEDIUMFULL)
        self.data += pv
        return 0, len(pv)


stream = StructuredStorage.CreateStreamOnHGlobal(0, True)
stream.Write(bytes(range(250)) * 100)
stream.Seek(Foundation.LARGE_INTEGER(QuadPart=0), Com.STREAM_SEEK_SET)
collector = Collector()
*_, written = stream.CopyTo(collector, Foundation.ULARGE_INTEGER(QuadPart=10_000))
found["copied"] = written.QuadPart, collector.data == bytes(range(250)) * 40
try:
    stream.CopyTo(collector, Foundation.ULARGE_INTEGER(QuadPart=15_000))
except win32.ComError as error:
    found["refused"] = error.name
collector = weakref.ref(collector)
found["left"] = collector() is not None, stream.release()
print(json.dumps(found))
