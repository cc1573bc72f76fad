"""What this machine has to compile, link and run code for one target."""

import shutil
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from bindsmith.model.diagnostics import failure
from bindsmith.model.targets import Target
from bindsmith.readers.host import host
from bindsmith.verify import tools

_CLANGS = ("clang", *(f"clang-{version}" for version in range(30, 16, -1)))
#: The options that link a shared library whose own symbols win over others of the same
#: name.
_LIBRARY_OPTIONS = {
    "elf": ("-shared", "-Wl,-Bsymbolic,--gc-sections"),
    "macho": ("-shared",),
    "coff": ("-shared",),
}
#: The options that drop unused code, which may refer to symbols that have no callee.
_PROGRAM_OPTIONS = {"macho": ("-Wl,-dead_strip",)}


class Toolchain:
    """The tools for one target.

    `CC_TRIPLE`, `RUNNER_TRIPLE` and `PYTHON_TRIPLE` take precedence over PATH.
    """

    def __init__(self, target: Target) -> None:
        self._target = target
        self.is_native = target == host()

    def variable(self, tool: str) -> str:
        """The name of the environment variable that gives a tool for this target."""
        return f"{tool}_{self._target.triple.replace('-', '_')}"

    @cached_property
    def own_compiler(self) -> list[str] | None:
        """A C compiler that is set up for the target, and so has its C library."""
        target = self._target
        command = tools.given(self.variable("CC"))
        # gcc cannot stand in for Microsoft's compiler.
        if not command and target.layout != "microsoft":
            if self.is_native:
                command = tools.find("CC", ("cc", "gcc", *_CLANGS), "")
            elif shutil.which(cross := f"{target.gnu_triple}-gcc"):
                command = [cross]
        return self._with_options(command) if command else None

    @cached_property
    def clang(self) -> list[str]:
        command = tools.find("CLANG", _CLANGS, f": it compiles for {self._target.name}")
        return self._with_options([*command, f"--target={self._target.clang_triple}"])

    @property
    def compiler(self) -> list[str]:
        return self.own_compiler or self.clang

    @cached_property
    def runner(self) -> list[str] | None:
        """The command prefix that runs a program of the target, or None if nothing can."""
        target, here = self._target, host()
        if command := tools.given(self.variable("RUNNER")):
            return command
        if here and (here.arch, here.system) == (target.arch, target.system):
            return []
        if not (target.emulator and shutil.which(target.emulator)):
            return None
        if target.object_format != "elf":
            return [target.emulator]
        # qemu finds the dynamic loader under the folder that holds the C library's `lib`.
        libc = tools.run([*self.compiler, "-print-file-name=libc.so"]).strip()
        return [target.emulator, "-L", str(Path(libc).resolve().parent.parent)]

    @cached_property
    def python(self) -> list[str] | None:
        """The command of an interpreter that was built for the target."""
        variable = self.variable("PYTHON")
        if not (command := tools.given(variable)):
            return [sys.executable] if self.is_native else None
        try:
            tools.run([*command, "-ISc", "import ctypes"])
        except tools.BuildError as error:
            message = f"{variable} does not name a Python that runs and has ctypes:"
            raise failure(message + tools.first_errors(error)) from None
        return command

    @property
    def loads_libraries(self) -> bool:
        """Whether `python` can load compiled drivers, which checking wrappers needs."""
        return self.python is not None and self._target.object_format == "elf"

    def link_library(self, inputs: Sequence[Path | str], stem: Path) -> Path:
        library = stem.with_name(self._target.library_pattern.format(stem.stem))
        options = _LIBRARY_OPTIONS[self._target.object_format]
        tools.run([*self.compiler, *options, *inputs, "-o", library])
        return library

    def link_program(self, inputs: Sequence[Path | str], stem: Path) -> Path:
        target = self._target
        program = stem.with_suffix(".exe")
        options = [*_PROGRAM_OPTIONS.get(target.object_format, ())]
        if not options and target.layout != "microsoft":
            options.append("-Wl,--gc-sections")
        # The system's own linker knows only the system's own format.
        if not (self.own_compiler or self.is_native):
            options.append("-fuse-ld=lld")
        tools.run([*self.compiler, *options, *inputs, "-o", program])
        return program

    def _with_options(self, command: list[str]) -> list[str]:
        """Add the options for every compilation.

        ELF needs `-fPIC`, as any object may go into a library.
        """
        is_elf = self._target.object_format == "elf"
        return _with_plain_errors([*command, "-fPIC"] if is_elf else command)


def _with_plain_errors(command: list[str]) -> list[str]:
    """Adds the options that report every error, on the line that caused it."""
    if "clang" in tools.run([*command, "--version"]):
        return [*command, "-w", "-ferror-limit=0", "-fno-caret-diagnostics"]
    plain = ["-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret"]
    return [*command, "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat", *plain]
