"""Which target this machine is."""

import platform
import struct
import sys
from functools import cache

from bindsmith.model.targets import TARGETS, Target


@cache
def host() -> Target | None:
    """The target on which this interpreter runs, or None if it is not a supported one."""
    here = platform.machine().lower(), struct.calcsize("P"), sys.byteorder
    rows = [
        row
        for row in TARGETS
        if row.python_platform == sys.platform
        and any(
            here == (m, row.pointer_size, row.byte_order) for m in row.python_machines
        )
    ]
    if sys.platform == "linux":
        # Python names glibc, but older versions do not name musl.
        libc = "glibc" if platform.libc_ver()[0] == "glibc" else "musl"
        rows = [row for row in rows if row.libc == libc]
    return next(iter(rows), None)
