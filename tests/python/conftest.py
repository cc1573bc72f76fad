"""Generating a package, building C beside it, and importing the result."""

import gc
import importlib
import itertools
import sys
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.extension.building import build_extension

NATIVE = Path(__file__).parent / "native"


class Workshop:
    """With `is_compiled`, each package has its extension, built where it lies."""

    def __init__(self, folder, patch, is_compiled=False):
        self.folder, self._patch, self.is_compiled = folder, patch, is_compiled
        self.skipped, self.roots = {}, {}
        self._numbers = itertools.count()

    def generate(self, source, name, **options):
        """`source` is a path, or the text of a description."""
        if isinstance(source, str):
            path = self.folder / f"{name}.yaml"
            path.write_text(source, encoding="utf-8")
            source = path
        out = self.folder / name
        options.setdefault("python_extension", self.is_compiled)
        result = bindsmith.generate(
            [source], lang=["python"], out=out, name=name, **options
        )
        self.skipped[name] = {s.name: s.reason for s in result.skipped}
        self.roots[name] = out / "python"
        if self.is_compiled:
            build_extension(out / "python" / name, cache=self.folder.parent)
        return self.roots[name]

    def load(self, source, name, library=None, **options):
        if library:
            self._patch.setenv(f"{name.upper()}_LIBRARY", str(library))
        return self.load_from(self.generate(source, name, **options), name)

    def load_from(self, root, name):
        for module in [m for m in sys.modules if m.split(".")[0] == name]:
            del sys.modules[module]
        self._patch.syspath_prepend(root)
        self._patch.setattr(sys, "dont_write_bytecode", True)
        return importlib.import_module(name)

    def compile(self, file, *flags):
        library = self.folder / f"lib{Path(file).stem}{next(self._numbers)}.so"
        options = ["-shared", "-fPIC", "-O1", "-w", *flags]
        toolchains.run([toolchains.gcc(), *options, NATIVE / file, "-o", library])
        return library

    def mypy(self, root, *paths):
        """mypy's complaints, one a line."""
        options = ["--strict", "--config-file=", "--no-error-summary"]
        cache = ["--cache-dir", self.folder.parent / "mypy"]
        command = [sys.executable, "-m", "mypy", *options, *cache, *paths]
        result = toolchains.run(command, cwd=root, check=False)
        lines = (result.stdout + result.stderr).splitlines()
        return [line for line in lines if ": note:" not in line]


@pytest.fixture(scope="module")
def workshop(request, tmp_path_factory):
    """The modules in `BOTH_PATHS` of tests/conftest.py get one for each path."""
    is_compiled = getattr(request, "param", "") == "compiled"
    with pytest.MonkeyPatch.context() as patch:
        yield Workshop(tmp_path_factory.mktemp("python"), patch, is_compiled)


@pytest.fixture(scope="module")
def checks(workshop):
    library = workshop.compile("checks.c", "-pthread")
    return workshop.load(NATIVE / "checks.yaml", "checks", library)


def litter():
    """Collects, and then fills freed memory of many sizes, so that its use shows."""
    gc.collect()
    sizes = [*range(1, 200), 400, 800]
    return [bytearray(b"\x7f" * size) for size in sizes for _ in range(20)]
