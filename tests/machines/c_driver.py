"""Asks the C headers about bytes, through programs/answer.c."""

from functools import cache

from tests import toolchains
from tests.c.compilers import STRICT, C
from tests.instructions.toolkit import SANITIZERS
from tests.machines.toolkit import ADDRESS, HERE, generated
from tests.toolchains import cross, run


@cache
def _command(name, triple):
    folder = generated(name, "c")
    program = folder / f"answer-{triple or 'host'}"
    macros = (
        f"-DHEADER=<{name}.h>",
        f"-DP(x)={name}_##x",
        f"-DK(x)={name.upper()}_##x",
        f"-DADDRESS={ADDRESS}",
    )
    if triple:
        compiler, runner = [*cross.cross_compiler(triple), "-O2"], cross.runner(triple)
    else:
        compiler, runner = [toolchains.clang(), *SANITIZERS], []
    source = HERE / "programs/answer.c"
    run([*compiler, *C, *STRICT, *macros, f"-I{folder}/include", source, "-o", program])
    return [*runner, program]


def lines(name, inputs, triple=""):
    """The program runs under the sanitizers, unless it is for another target."""
    command = _command(name, triple)
    path = command[-1].with_suffix(".inputs")
    path.write_bytes(b"".join(len(d).to_bytes(2, "little") + d for d in inputs))
    return run([*command, path]).stdout.splitlines()
