"""The environment in which `verify` builds and runs code for another target."""

import contextlib
import os
import shlex
from unittest import mock

from bindsmith.model.targets import TARGETS
from tests import toolchains
from tests.toolchains.cross import PYTHON_TRIPLES
from tests.toolchains.rust import conda_rust
from tests.toolchains.rust_targets import rust_sysroot
from tests.toolchains.wine import WINE, wine_session

#: The other rows whose programs are linked. Nothing here links MSVC's for i686 or ARM.
LINKED = [t for t in TARGETS[1:] if t.libc != "msvc" or t.arch == "x86_64"]


@contextlib.contextmanager
def tools_for(target, python=False):
    """Gives the variables to set. With `python`, they name its interpreter if there is one."""
    triple = target.triple
    env = {
        "CLANG": toolchains.clang(),
        "RUSTC": str(conda_rust() / "bin/rustc"),
        "RUSTFLAGS": shlex.join(["--sysroot", str(rust_sysroot(triple))]),
    }
    commands = {}
    with contextlib.ExitStack() as stack:
        if target in LINKED:
            commands["CC"] = toolchains.cross_compiler(triple)
            if target.windows:
                env |= stack.enter_context(wine_session())
                commands["RUNNER"] = [WINE]
            elif target.system != "macos":
                commands["RUNNER"] = toolchains.runner(triple)
        if python and triple in PYTHON_TRIPLES:
            commands["PYTHON"] = toolchains.foreign_python(triple)
        if python and target.name == "x86_64-windows":
            commands["PYTHON"] = [WINE, str(toolchains.windows_python())]
        suffix = triple.replace("-", "_")
        yield env | {f"{tool}_{suffix}": shlex.join(c) for tool, c in commands.items()}


@contextlib.contextmanager
def using(target, python=False, **changes):
    """Sets the variables of `tools_for`. `CC="..."` and the like replace the target's own."""
    suffix = target.triple.replace("-", "_")
    changed = {f"{tool}_{suffix}": command for tool, command in changes.items()}
    with tools_for(target, python) as env, mock.patch.dict(os.environ, env | changed):
        yield
