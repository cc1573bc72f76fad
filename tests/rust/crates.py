"""Generating a crate, linting it, and running a program against it and some C."""

import re
from pathlib import Path

import bindsmith
from tests import toolchains
from tests.toolchains import run

PROGRAMS = Path(__file__).with_name("programs")
ONE_NAME = re.compile(r" *\W{0,2}\w+\W{0,3}")

USER = """[package]
name = "user"
edition = "2021"
[dependencies]
api = {{ path = "../rust" }}
{dependencies}
[features]
{features}
[profile.dev]
debug = false
incremental = false
"""


class Crate:
    def __init__(self, folder, source, name="api", **options):
        """`source` is a path, or the text of a YAML file."""
        if isinstance(source, str):
            (folder / "api.yaml").write_text(source, encoding="utf-8")
            source = folder / "api.yaml"
        result = bindsmith.generate(
            [source], lang=["rust"], out=folder, name=name, **options
        )
        #: An item may be left out for another reason on each target.
        self.skipped = {
            name: "; ".join(each.reason for each in result.skipped if each.name == name)
            for name in (skipped.name for skipped in result.skipped)
        }
        self.folder = folder / "rust"
        self.lib = self.folder / "src/lib.rs"
        self.work = folder
        #: More options for rustc, in `run`.
        self.flags = []
        self.env = {
            "RUSTDOCFLAGS": "-D warnings",
            "LIBRARY_PATH": folder,
            "LD_LIBRARY_PATH": folder,
        }

    def cargo(self, *args, **options):
        command = [toolchains.cargo(), "--offline", *args]
        return run(command, cwd=self.folder, env=self.env, **options)

    def lint(self, *features):
        self.cargo("clippy", *features, "--", "-D", "warnings")
        self.cargo("doc", *features)

    def long_lines(self):
        """Those of more than 100 columns, but for a name that does not fit by itself."""
        return [
            f"{path}: {line}"
            for path in self.folder.rglob("*.rs")
            for line in path.read_text(encoding="utf-8").splitlines()
            if len(line) > 100 and not ONE_NAME.fullmatch(line)
        ]

    def compile_c(self, source, library, *options):
        compiler = [toolchains.gcc(), "-shared", "-fPIC", "-w", *options]
        run([*compiler, PROGRAMS / source, "-o", self.work / library])

    def run(self, program, c=None, library=None, features=(), args=()):
        """The output of a Rust program, which may call into the C source `c`."""
        work = self.work
        rustc = [toolchains.rustc(), "--edition=2021", "-L", work, "--out-dir", work]
        rustc += self.flags
        if c:
            self.compile_c(c, library)
        cfgs = [f'--cfg=feature="{feature}"' for feature in features]
        run(
            [*rustc, *cfgs, "--crate-name=api", "--crate-type=rlib", self.lib],
            env=self.env,
        )
        (work / "main.rs").write_text(_source(program))
        run([*rustc, "--extern", "api", work / "main.rs"], env=self.env)
        return run([work / "main", *args], env=self.env).stdout

    def user(self, program, *features, dependencies=""):
        """The folder of a package whose default features are these of the crate."""
        folder = self.work / "user"
        (folder / "src").mkdir(parents=True, exist_ok=True)
        lines = [f'{name} = ["api/{name}"]' for name in features]
        lines.append(f"default = {list(features)}")
        manifest = USER.format(features="\n".join(lines), dependencies=dependencies)
        (folder / "Cargo.toml").write_text(manifest)
        (folder / "src/main.rs").write_text(_source(program))
        return folder

    def cargo_run(self, program, *features, dependencies=""):
        folder = self.user(program, *features, dependencies=dependencies)
        self.program = folder / "target/debug/user"
        run([toolchains.cargo(), "--offline", "build"], cwd=folder, env=self.env)
        return run([self.program], env=self.env).stdout


def _source(program):
    """`program` is the name of a file in `programs`, or Rust."""
    return (PROGRAMS / program).read_text() if program.endswith(".rs") else program
