"""Building a package's extension where it lies, which is quicker than installing it."""

import hashlib
import os
import shutil
import sysconfig

from tests.toolchains import gcc, run

STRICT = ["-std=c11", "-Wall", "-Wextra", "-Werror"]
INCLUDE = f"-I{sysconfig.get_path('include')}"


def build_extension(package, *flags, cache=None):
    """`package` is the folder that has the C file. A `cache` folder keeps what was built."""
    source, built = package / "_extension.c", package / "_extension.abi3.so"
    digest = hashlib.sha256(source.read_bytes() + repr(flags).encode()).hexdigest()
    kept = (cache or package) / f"{digest}.so"
    if not kept.exists():
        own = kept.with_suffix(f".{os.getpid()}")
        run([gcc(), *STRICT, "-shared", "-fPIC", INCLUDE, *flags, source, "-o", own])
        own.replace(kept)
    # A process may have the old file loaded.
    built.unlink(missing_ok=True)
    shutil.copy(kept, built)
