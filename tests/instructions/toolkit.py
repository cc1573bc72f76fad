"""An instruction set generated in three languages, and a program built on each."""

import importlib
import struct
import sys
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import bindsmith
from tests import toolchains
from tests.c.compilers import COMPILERS, check_syntax, compile_with
from tests.toolchains import run

PROGRAMS = Path(__file__).with_name("programs")
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")


class Decoded(NamedTuple):
    """Rust's answers. `verdict` is an error's text, or else a digest of the operands."""

    verdict: str
    text: str
    little: bytes
    big: bytes


class Toolkit:
    def __init__(self, source, folder, name):
        self.folder, self.name = folder, name
        bindsmith.generate(source, out=folder, name=name, strict=True)

    @cached_property
    def python(self):
        sys.path.insert(0, str(self.folder / "python"))
        try:
            package = importlib.import_module(self.name)
            importlib.import_module(f"{self.name}.instructions")
            return package
        finally:
            sys.path.pop(0)

    def rust_program(self, source, alloc=True):
        """It knows the crate as `isa`. Overflow checks are on."""
        out = self.folder / ("alloc" if alloc else "bare")
        features = ['--cfg=feature="alloc"'] * alloc
        rustc = [toolchains.rustc(), "--edition=2021", *features, "--out-dir", out]
        if not (out / "libisa.rlib").exists():
            lib = self.folder / "rust/src/lib.rs"
            run([*rustc, "--crate-name=isa", "--crate-type=rlib", lib])
        if not (out / source.stem).exists():
            run([*rustc, "-L", out, "--extern", "isa", source])
        return out / source.stem

    def c_program(self, source):
        """`isa_` and `ISA_` in the source stand for the prefix. It runs under ASan."""
        out = self.folder / f"c-{source.stem}"
        if not out.exists():
            text = source.read_text(encoding="utf-8").replace("isa.h", f"{self.name}.h")
            text = text.replace("isa_", f"{self.name}_").replace(
                "ISA_", f"{self.name.upper()}_"
            )
            out.with_suffix(".c").write_text(text, encoding="utf-8")
            include = f"-I{self.folder}/c/include"
            compile_with(
                "gcc", include, "-O1", *SANITIZERS, out.with_suffix(".c"), "-o", out
            )
        return out

    def in_rust(self, modules):
        out = self.folder / "answers"
        run([self.rust_program(PROGRAMS / "decode.rs"), self.bundle(modules), out])
        parts = list(_unbundled(out.read_bytes()))
        return [
            Decoded(parts[i].decode(), parts[i + 1].decode(), *parts[i + 2 : i + 4])
            for i in range(0, len(parts), 4)
        ]

    def in_bare_rust(self, modules):
        program = self.rust_program(PROGRAMS / "bare.rs", alloc=False)
        return run([program, self.bundle(modules)]).stdout.splitlines()

    def in_c(self, modules):
        program = self.c_program(PROGRAMS / "decode.c")
        return run([program, self.bundle(modules)]).stdout.splitlines()

    def check_agreement(self, modules):
        """All reject a module with the same words, or all read the same and write it back."""
        rust, rejected = self.in_rust(modules), 0
        assert self.in_c(modules) == [answer.verdict for answer in rust]
        for data, answer in zip(modules, rust, strict=True):
            try:
                module = self.python.Module.from_bytes(data)
            except self.python.DecodeError as error:
                assert str(error) == answer.verdict
                assert 0 <= error.offset <= len(data)
                rejected += 1
                continue
            assert not answer.verdict.startswith("at byte")
            assert module.to_bytes() == data == getattr(answer, module.byte_order)
            assert module.disassemble().split("\n") == answer.text.split("\n")
        return rejected

    def lint_rust(self, bare=True):
        """`bare` adds the crate without `alloc`, and the documentation."""
        cargo, crate = [toolchains.cargo(), "--offline"], self.folder / "rust"
        env = {"RUSTDOCFLAGS": "-D warnings", "CARGO_INCREMENTAL": 0}
        strict = ["--", "-D", "warnings"]
        more = [["clippy", "--no-default-features", *strict], ["doc"]] * bare
        for command in [["clippy", *strict], *more]:
            run([*cargo, *command], cwd=crate, env=env)

    def lint_c(self, compilers=COMPILERS):
        for compiler in compilers:
            text = f"#include <{self.name}.h>"
            check_syntax(compiler, text, self.folder, self.folder / "c/include")

    def lint_python(self, black=True):
        folder, python = self.folder / "python", [sys.executable, "-m"]
        if black:
            sets = (folder / self.name).glob("*/_runtime/reader.py")
            run([*python, "black", "--check", "--diff", *(p.parents[1] for p in sets)])
        run([*python, "mypy", "--strict", self.name], cwd=folder)

    def bundle(self, modules):
        path = self.folder / "bundle"
        path.write_bytes(b"".join(struct.pack("<I", len(m)) + m for m in modules))
        return path


def _unbundled(data):
    position = 0
    while position < len(data):
        (size,) = struct.unpack_from("<I", data, position)
        position += 4 + size
        yield data[position - size : position]
