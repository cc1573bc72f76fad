"""Prints which of the symbols on standard input a library lacks: exports.py FILE.

Each is printed with the path of the dependency that exports it, or with "" if none
does.
"""

import ctypes
import json
import mmap
import os
import re
import struct
import sys
from ctypes import POINTER, byref, c_char_p, c_void_p
from ctypes.util import find_library

RTLD_DI_LINKMAP, SHT_DYNSYM = 2, 11
#: For each ELF class, the `struct` formats that read the file header, a section and a
#: symbol.
ELF = {
    1: ("=32xI10xHH", "=4xI8xIII8xI", "=I10xH"),
    2: ("=40xQ10xHH", "=4xI16xQQI12xQ", "=I2xH16x"),
}


class LinkMap(ctypes.Structure):
    pass


LinkMap._fields_ = (
    ("base", c_void_p),
    ("path", c_char_p),
    ("dynamic", c_void_p),
    ("next", POINTER(LinkMap)),
)


def load(file):
    """Load a library.

    If its file is really a linker script, also return the script's text.
    """
    try:
        return ctypes.CDLL(file), ""
    except OSError as error:
        # Only a library's development package has the file name without a version.
        bare = re.fullmatch(r"lib([^/]+)\.so", file)
        if not (found := bare and find_library(bare[1])):
            raise
        refused = str(error).partition(": ")[0]
        if not (os.path.isabs(refused) and os.path.isfile(refused)):
            return ctypes.CDLL(found), ""
        with open(refused, errors="replace") as script:
            return ctypes.CDLL(found), script.read(4096)


def defined_in(path):
    """The symbols that an ELF file defines itself. None if it has no section table."""
    with open(path, "rb") as file:
        data = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
    head, section, symbol = ELF[data[4]]
    table, step, count = struct.unpack_from(head, data)
    sections = [
        struct.unpack_from(section, data, table + step * n) for n in range(count)
    ]
    for kind, start, size, link, _ in sections:
        if kind == SHT_DYNSYM:
            names = sections[link][1]
            return {
                os.fsdecode(data[names + name : data.find(b"\0", names + name)])
                for name, home in struct.iter_unpack(symbol, data[start : start + size])
                if home
            }
    return None


def link_map(library):
    found = POINTER(LinkMap)()
    ctypes.CDLL(None).dlinfo(c_void_p(library._handle), RTLD_DI_LINKMAP, byref(found))
    return found[0]


def provider(address):
    """The path of the loaded file that holds an address."""
    info = (c_void_p * 4)()
    if not ctypes.CDLL(None).dladdr(address, info):
        return "a dependency"
    return os.fsdecode(ctypes.string_at(info[0]))


def lacking(library, script, symbols):
    path = sys.platform == "linux" and os.fsdecode(link_map(library).path)
    own = path and defined_in(path)
    # A linker script links every library that it names.
    linked = set(re.findall(r"(?:\blib|-l)([\w+-]+)", script))
    for symbol in symbols:
        try:
            address = ctypes.cast(library[symbol], c_void_p)
        except AttributeError:
            yield symbol, ""
            continue
        if (isinstance(own, set) and symbol in own) or not path:
            continue
        other = provider(address)
        stem = os.path.basename(other).removeprefix("lib").partition(".")[0]
        if other != path and stem not in linked:
            yield symbol, other


try:
    loaded = load(sys.argv[1])
except OSError as error:
    sys.exit(str(error))
print(json.dumps(dict(lacking(*loaded, json.load(sys.stdin)))))
