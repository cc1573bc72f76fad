"""Checking the generated crate, which rustc builds with every module's feature turned on."""

import os
import shlex
import tomllib
from collections.abc import Mapping
from pathlib import Path

from bindsmith.backends.rust.runtime import FEATURES
from bindsmith.verify import tools
from bindsmith.verify.calls import Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.languages import OutOfReach, Workspace
from bindsmith.verify.languages.rust.lines import STATIC, USE, Lines
from bindsmith.verify.languages.rust.macros import trial_line
from bindsmith.verify.languages.rust.wrappers import Wrappers
from bindsmith.verify.macros.cases import Case
from bindsmith.verify.macros.check import MacroDrivers
from bindsmith.verify.observations import MARKER, Observations, observations_in
from bindsmith.verify.running import Drivers
from bindsmith.verify.truth.callee import Callee


class Probe:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._target = workspace, workspace.subject.target
        self._lines = Lines(workspace.subject)
        self._toolchain = workspace.subject.toolchain
        is_native = self._toolchain.is_native
        self._rustc = [
            *tools.find("RUSTC", ("rustc",), ", or leave rust out of --lang"),
            *shlex.split(os.environ.get("RUSTFLAGS", "")),
            *([] if is_native else ["--target", self._target.triple]),
            *("--edition=2021", "--cap-lints=allow", "--error-format=short"),
            *("-Cpanic=abort", "-Cdebug-assertions=off", "-L", str(workspace.work)),
        ]
        self._built: dict[Path, str] = {}
        self._rustc += [
            f"--extern=bindings={self._build(workspace.bindings)}",
            *(
                f"--extern={n}={self._built[f]}"
                for n, f in workspace.used.items()
                if f in self._built
            ),
            "--crate-name=bindsmith_probe",
        ]

    def _build(self, folder: Path) -> str:
        if folder in self._built:
            return self._built[folder]
        try:
            manifest = tomllib.loads((folder / "Cargo.toml").read_text("utf-8"))
            name = manifest["package"]["name"].replace("-", "_")
        except (OSError, ValueError, KeyError) as error:
            raise tools.BuildError(f"Cargo.toml: {error}") from None
        options = [
            f"--extern={used}={self._build(self._workspace.used[used])}"
            for used in manifest.get("dependencies", ())
        ]
        options += [
            f'--cfg=feature="{feature}"'
            for feature in manifest.get("features", ())
            if feature not in FEATURES
            and (
                feature != "static"
                or feature in self._workspace.subject.package.api.modules
            )
            # A standalone program is linked by the C compiler, which does not know
            # std's libraries.
            and (feature != "std" or self._toolchain.loads_libraries)
        ]
        emit, suffix = (
            ("link", "rlib") if self._workspace.reach.links else ("metadata", "rmeta")
        )
        output = self._built[folder] = str(self._workspace.work / f"lib{name}.{suffix}")
        options += [
            "--crate-type=rlib",
            f"--crate-name={name}",
            f"--emit={emit}={output}",
        ]
        try:
            tools.run(
                [*self._rustc, *options, folder / "src/lib.rs"], self._workspace.work
            )
        except tools.BuildError as error:
            if "can't find crate for `core`" in str(error):
                triple = self._target.triple
                raise OutOfReach(f"run `rustup target add {triple}`") from None
            raise
        return output

    def observe(self, facts: Mapping[int, Fact]) -> Observations:
        def wrap(lines: list[str]) -> str:
            rows = [line for line in lines if not line.startswith((STATIC, USE))]
            statics = [line for line in lines if line.startswith((STATIC, USE))]
            return tools.render(
                "probe.rs.j2", marker=MARKER, rows=rows, statics=statics
            )

        lines = {n: [self._lines.fact(n, fact)] for n, fact in facts.items()}
        source, output = (
            self._workspace.work / "probe.rs",
            self._workspace.work / "probe.o",
        )
        options = ["--crate-type=lib", f"--emit=obj={output}", str(source)]
        refused = tools.compile_lines(source, lines, wrap, self._rustc + options)
        return observations_in(output, facts, refused, self._target)

    def drivers(self, calls: Mapping[int, Call], callee: Callee) -> Drivers:
        bodies = {number: f"{self._lines.call(c)};" for number, c in calls.items()}
        return self._compile("driver.rs.j2", bodies, callee)

    def macro_drivers(self, cases: Mapping[int, Case]) -> MacroDrivers:
        def wrap(lines: list[str]) -> str:
            return tools.render("macros/trials.rs.j2", lines=lines)

        lines = {n: [trial_line(n, case, self._lines)] for n, case in cases.items()}
        source, archive = (
            self._workspace.work / "trials.rs",
            self._workspace.work / "trials.a",
        )
        command = [
            *self._rustc,
            "--crate-type=staticlib",
            "-o",
            str(archive),
            str(source),
        ]
        return MacroDrivers(
            [archive], tools.compile_lines(source, lines, wrap, command)
        )

    def wrappers(self) -> Wrappers:
        return Wrappers(self._workspace.subject, self._lines, self._compile)

    def _compile(
        self, template: str, bodies: Mapping[int, object], callee: Callee
    ) -> Drivers:
        """Compile a driver function for each body, and link them with the callees."""
        has_std = self._toolchain.loads_libraries

        def wrap(lines: list[str]) -> str:
            return tools.render(template, lines=lines, has_std=has_std)

        head = '#[no_mangle] unsafe extern "C" fn bindsmith_drive_'
        lines = {n: [f"{head}{n}() {{ {body} }}"] for n, body in bodies.items()}
        source = self._workspace.work / template.removesuffix(".j2").replace("/", "_")
        archive, script = source.with_suffix(".a"), source.with_suffix(".ld")
        # An archive can be built without the real library, which rustc would need for a
        # shared one.
        options = ["--crate-type=staticlib", "-o", str(archive), str(source)]
        refused = tools.compile_lines(source, lines, wrap, self._rustc + options)
        if not has_std:
            return Drivers(None, refused, objects=(callee.object_file, archive))
        wanted = [f"bindsmith_drive_{n}" for n in bodies if n not in refused]
        script.write_text(f"EXTERN(bindsmith_fill {' '.join(wanted)})\n")
        inputs = script, callee.object_file, archive
        return Drivers(self._toolchain.link_library(inputs, source), refused)
