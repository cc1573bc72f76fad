"""Running programs against a C library under AddressSanitizer."""

import sys
from pathlib import Path

from tests import toolchains
from tests.rust.crates import Crate
from tests.toolchains import run

HERE = Path(__file__).parent
SANITIZE = "-fsanitize=address"


def sanitized_crate(folder, source, c, **options):
    """The C is linked into each program, so that the sanitizer sees what it does too."""
    crate = Crate(folder, source, **options)
    name = Path(c).stem
    run([toolchains.clang(), SANITIZE, "-fPIC", "-c", HERE / c, "-o", folder / "c.o"])
    run(["ar", "rcs", f"lib{name}.a", "c.o"], cwd=folder)
    crate.env["RUSTC_BOOTSTRAP"] = "1"
    crate.flags += ["-Zsanitizer=address"]
    return crate


def refusals(crate, prelude, cases):
    """The code of rustc's first error for each case, or None if it compiles.

    rustc checks no borrows once it has met other errors, so each case is compiled alone.
    """
    rustc = [toolchains.rustc(), "--edition=2021", "--emit=metadata", "-Awarnings"]
    library = ["--crate-type=lib", "--out-dir", crate.work / "refusals"]
    run([*rustc, *library, "--crate-name=api", crate.lib])
    found = {}
    for body in cases:
        path = crate.work / "refused.rs"
        path.write_text(f"use api::*;\npub fn case() {{ {prelude}\n{body} }}")
        extern = f"--extern=api={crate.work}/refusals/libapi.rmeta"
        errors = run([*rustc, *library, extern, path], check=False).stderr
        found[body] = errors.removeprefix("error[")[:5] if errors else None
    return found


def run_sanitized_python(root, variable, library, program):
    runtime = run([toolchains.gcc(), "-print-file-name=libasan.so"]).stdout
    env = {
        "PYTHONPATH": root,
        variable: library,
        "LD_PRELOAD": runtime.strip(),
        "PYTHONMALLOC": "malloc",
        # The interpreter itself leaks at its end. The programs count what they made.
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",
    }
    return run([sys.executable, "-B", "-W", "error", program], env=env)
