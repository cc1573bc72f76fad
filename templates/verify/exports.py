"""Prints which of the symbols on standard input a library lacks: exports.py LIBRARY."""

import ctypes
import json
import os
import sys
from ctypes.util import find_library


def load(name):
    if "." in name or os.path.dirname(name):
        return ctypes.CDLL(name)
    try:
        return ctypes.CDLL(f"{name}.dll" if os.name == "nt" else f"lib{name}.so")
    except OSError:
        if found := find_library(name):
            return ctypes.CDLL(found)
        raise


def has(library, symbol):
    try:
        library[symbol]
    except AttributeError:
        return False
    return True


try:
    loaded = load(sys.argv[1])
except OSError as error:
    sys.exit(str(error))
print(
    json.dumps([symbol for symbol in json.load(sys.stdin) if not has(loaded, symbol)])
)
