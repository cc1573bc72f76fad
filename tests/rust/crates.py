"""Generating a crate, linting it, and running a program against it and some C."""

from pathlib import Path

import bindsmith
from tests import toolchains
from tests.toolchains import run

PROGRAMS = Path(__file__).with_name("programs")
STRICT = {"RUSTDOCFLAGS": "-D warnings"}


class Crate:
    def __init__(self, folder, source, **options):
        """`source` is a path, or the text of a YAML file."""
        if isinstance(source, str):
            (folder / "api.yaml").write_text(source, encoding="utf-8")
            source = folder / "api.yaml"
        result = bindsmith.generate(
            [source], lang=["rust"], out=folder, name="api", **options
        )
        self.skipped = {skipped.name: skipped.reason for skipped in result.skipped}
        self.folder = folder / "rust"
        self.lib = self.folder / "src/lib.rs"

    def cargo(self, *args, check=True):
        command = [toolchains.cargo(), "--offline", *args]
        return run(command, cwd=self.folder, env=STRICT, check=check)

    def lint(self, *features):
        self.cargo("clippy", *features, "--", "-D", "warnings")
        self.cargo("doc", *features)

    def run(self, program, c=None, library=None, features=()):
        """The output of a Rust program, which may call into the C source `c`."""
        work = self.folder.parent
        rustc = [toolchains.rustc(), "--edition=2021", "-L", work, "--out-dir", work]
        if c:
            compiler = [toolchains.gcc(), "-shared", "-fPIC", "-w", PROGRAMS / c]
            run([*compiler, "-o", work / library])
        cfgs = [f'--cfg=feature="{feature}"' for feature in features]
        run([*rustc, *cfgs, "--crate-name=api", "--crate-type=rlib", self.lib])
        source = work / "main.rs"
        is_file = program.endswith(".rs")
        source.write_text((PROGRAMS / program).read_text() if is_file else program)
        run([*rustc, "--extern", "api", source])
        return run([work / "main"], env={"LD_LIBRARY_PATH": work}).stdout
