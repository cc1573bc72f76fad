"""Runs SQL on an empty database, and prints each row from a callback."""

import sys
from ctypes import string_at

import sqlite

rows = 0


def text(pointer):
    return string_at(pointer).decode() if pointer else "NULL"


def print_row(_context, count, values, names):
    global rows
    rows += 1
    print(*(f"{text(names[n])}={text(values[n])}" for n in range(count)))
    return 0


status, db = sqlite.sqlite3_open(":memory:")
assert status == sqlite.SQLITE_OK, status
_, error = sqlite.sqlite3_exec(db, sys.argv[1], print_row, None)
sqlite.sqlite3_close(db)
if error:
    sys.exit(error)
print(rows, "rows")
