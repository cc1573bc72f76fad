"""Asks a machine's Rust crate about bytes. Overflow checks are on."""

from functools import cache

from tests import toolchains
from tests.machines.toolkit import HERE, generated
from tests.toolchains import run


def built(crate, program, *options):
    """Compiles a program that knows the crate in this folder as `isa`."""
    rustc = [toolchains.rustc(), "--edition=2021", "-Dwarnings", "-Coverflow-checks"]
    rustc += ["--out-dir", crate, "-L", crate]
    if not (crate / "libisa.rlib").exists():
        run([*rustc, "--crate-name=isa", "--crate-type=rlib", crate / "src/lib.rs"])
    run([*rustc, "--extern", "isa", *options, program])
    return crate / program.stem


@cache
def _driver(name):
    return built(generated(name, "rust"), HERE / "programs/driver.rs")


def lines(name, inputs):
    source = generated(name, "rust") / "inputs"
    source.write_bytes(b"".join(len(data).to_bytes(2, "big") + data for data in inputs))
    return run([_driver(name), source]).stdout.splitlines()
