"""A .winmd file of any size, written by ECMA-335, partition II, sections 22 to 25."""

import struct
from itertools import accumulate
from pathlib import Path

MODULE, TYPE_REF, TYPE_DEF, FIELD, METHOD, PARAM = 0x00, 0x01, 0x02, 0x04, 0x06, 0x08
MEMBER_REF, CONSTANT, ATTRIBUTE, MODULE_REF, IMPORT = 0x0A, 0x0B, 0x0C, 0x1A, 0x1C

#: A column is a width in bytes, or an index: the bits of its tag, then the tables that it
#: can point into, of those that are written here.
_COLUMNS: dict[int, tuple[int | tuple[int, ...], ...]] = {
    MODULE: (2, 4, 4, 4, 4),
    TYPE_REF: ((2, MODULE, MODULE_REF, TYPE_REF), 4, 4),
    TYPE_DEF: (4, 4, 4, (2, TYPE_DEF, TYPE_REF), (0, FIELD), (0, METHOD)),
    FIELD: (2, 4, 4),
    METHOD: (4, 2, 2, 4, 4, (0, PARAM)),
    PARAM: (2, 2, 4),
    MEMBER_REF: ((3, TYPE_DEF, TYPE_REF, MODULE_REF, METHOD), 4, 4),
    CONSTANT: (2, (2, FIELD, PARAM), 4),
    ATTRIBUTE: ((5, METHOD, FIELD, TYPE_DEF, PARAM), (3, METHOD, MEMBER_REF), 4),
    MODULE_REF: (4,),
    IMPORT: (2, (1, FIELD, METHOD), 4, (0, MODULE_REF)),
}
_I32, _U32, _POINTER, _VALUE = b"\x08", b"\x09", b"\x0f", b"\x11"
_SECTION_AT, _CLI_HEADER_SIZE, _UNITS_IN_A_NAMESPACE = 512, 72, 100


def write_winmd(folder: Path, count: int) -> Path:
    """Each of `count` units is an enum, a struct and a function. A hundred share a namespace."""
    file = _Metadata()
    file.add(MODULE, 0, "api.winmd", 1, 0, 0)
    enum, value = (file.add(TYPE_REF, 4, n, "System") for n in ("Enum", "ValueType"))
    const = file.add(TYPE_REF, 4, "ConstAttribute", "Windows.Win32.Foundation.Metadata")
    const = file.add(MEMBER_REF, const << 3 | 1, ".ctor", b"\x20\x00\x01")
    library = file.add(MODULE_REF, "api.dll")
    file.define(0, "<Module>", "", 0)
    for start in range(0, count, _UNITS_IN_A_NAMESPACE):
        space, structs = f"Api.Space{start}", {}
        for i in range(start, min(count, start + _UNITS_IN_A_NAMESPACE)):
            own = file.define(0x101, f"E{i}", space, enum << 2 | 1)
            file.add(FIELD, 0x606, "value__", b"\x06" + _I32)
            for number, letter in enumerate("AB"):
                field = file.add(FIELD, 0x8056, f"{letter}{i}", b"\x06" + own)
                file.add(CONSTANT, _I32[0], field << 2, struct.pack("<i", number))
            structs[i] = file.define(0x109, f"S{i}", space, value << 2 | 1)
            up = _POINTER + structs[(start + i) // 2]
            for name, type_ in (("a", _U32), ("e", own), ("up", up)):
                file.add(FIELD, 6, name, b"\x06" + type_)
        file.define(0x181, "Apis", space, 0)
        for i, record in structs.items():
            param = file.add(PARAM, 1, 1, "s")
            file.add(ATTRIBUTE, param << 5 | 4, const << 3 | 3, b"\x01\x00\x00\x00")
            signature = b"\x00\x01" + _I32 + _POINTER + record
            method = file.add(METHOD, 0, 0x80, 0x2096, f"f{i}", signature, param)
            file.add(IMPORT, 0x100, method << 1 | 1, f"f{i}", library)
    (folder / "api.winmd").write_bytes(_image(file.encoded()))
    return folder / "api.winmd"


class _Metadata:
    def __init__(self) -> None:
        self.tables: dict[int, list[list[int]]] = {number: [] for number in _COLUMNS}
        self.strings, self.blobs = bytearray(1), bytearray(1)

    def add(self, table: int, *cells: int | str | bytes) -> int:
        """Gives the row's number. Text and bytes go on their heaps."""
        self.tables[table].append([self._stored(cell) for cell in cells])
        return len(self.tables[table])

    def define(self, flags: int, name: str, space: str, base: int) -> bytes:
        """A type that owns the fields and methods that follow, as a signature names it."""
        starts = (len(self.tables[table]) + 1 for table in (FIELD, METHOD))
        token = self.add(TYPE_DEF, flags, name, space, base, *starts) << 2
        return _VALUE + _compressed(token)

    def _stored(self, cell: int | str | bytes) -> int:
        if isinstance(cell, int):
            return cell
        if isinstance(cell, str):
            heap, entry = self.strings, cell.encode() + b"\0"
        else:
            heap, entry = self.blobs, _compressed(len(cell)) + cell
        heap += entry
        return len(heap) - len(entry)

    def _format(self, column: int | tuple[int, ...]) -> str:
        if isinstance(column, int):
            return "H" if column == 2 else "I"
        most = max(len(self.tables[table]) for table in column[1:])
        return "H" if most < 1 << (16 - column[0]) else "I"

    def encoded(self) -> bytes:
        present = sum(1 << number for number in self.tables)
        tables = struct.pack("<IBBBBQQ", 0, 2, 0, 7, 1, present, 0)
        tables += b"".join(struct.pack("<I", len(t)) for t in self.tables.values())
        for number, rows in self.tables.items():
            form = "<" + "".join(map(self._format, _COLUMNS[number]))
            tables += b"".join(struct.pack(form, *row) for row in rows)
        names = [_padded(n + b"\0") for n in (b"#~", b"#Strings", b"#Blob", b"#GUID")]
        streams = list(map(_padded, (tables, self.strings, self.blobs, bytes(16))))
        root = struct.pack("<4sHHII12sHH", b"BSJB", 1, 1, 0, 12, b"v4.0.30319", 0, 4)
        first = len(root) + sum(8 + len(name) for name in names)
        offsets = accumulate(map(len, streams), initial=first)
        for name, stream, offset in zip(names, streams, offsets, strict=False):
            root += struct.pack("<II", offset, len(stream)) + name
        return root + b"".join(streams)


def _compressed(number: int) -> bytes:
    if number < 0x80:
        return number.to_bytes(1)
    is_short = number < 0x4000
    return (
        (number | 1 << 15).to_bytes(2) if is_short else (number | 3 << 30).to_bytes(4)
    )


def _padded(content: bytes | bytearray) -> bytes:
    return bytes(content) + bytes(-len(content) % 4)


def _image(metadata: bytes) -> bytes:
    """A PE file with one section, whose addresses are its offsets."""
    at, cli = _SECTION_AT, _CLI_HEADER_SIZE
    section = (
        struct.pack("<IHHIII52x", cli, 2, 5, at + cli, len(metadata), 1) + metadata
    )
    headers = struct.pack("<2s58xI", b"MZ", 64)
    headers += struct.pack("<4sHH12xHH", b"PE", 0x14C, 1, 224, 0x2102)
    headers += struct.pack("<H90xI112xII8x", 0x10B, 16, at, cli)
    headers += struct.pack("<8sIIII16x", b".text", len(section), at, len(section), at)
    return headers.ljust(at, b"\0") + section
