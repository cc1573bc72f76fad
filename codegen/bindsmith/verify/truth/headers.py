"""The input headers, if there are any, and a compiler that takes them."""

from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.diagnostics import BindsmithError
from bindsmith.model.targets import Target
from bindsmith.readers.c_header.invocation import clang_arguments, including
from bindsmith.verify import tools
from bindsmith.verify.toolchain import Toolchain


class Headers:
    def __init__(
        self, paths: Sequence[Path], target: Target, clang_args: Sequence[str]
    ) -> None:
        self._clang_args = clang_args
        self.includes = including(paths)
        #: The options that let a file include them by name.
        self.search_path = [f"-iquote{path.parent}" for path in paths]
        #: The clang arguments that the reader used.
        self.arguments = clang_arguments(paths, target, clang_args) if paths else []

    def compiler(self, toolchain: Toolchain, work: Path) -> list[str]:
        """Choose the compiler: the usual one, unless the headers or their options need clang."""
        usual = toolchain.compiler
        if not self.includes:
            return usual
        if not toolchain.own_compiler:
            return [*usual, *self.arguments]
        # A compiler that is set up for the target finds the system's headers by itself.
        options = [*self.arguments[:2], *self._clang_args]
        (source := work / "headers.c").write_text(self.includes, "utf-8")
        try:
            tools.run([*usual, *options, "-fsyntax-only", source])
        except tools.BuildError:
            try:
                return [*toolchain.clang, *self.arguments]
            except BindsmithError:
                # There is no clang, so the first compiler's errors are shown.
                pass
        return [*usual, *options]
