"""The generated crate, built by rustc with every module's feature."""

import os
import shlex
import tomllib
from collections.abc import Mapping
from pathlib import Path

from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.enums import enumerator_names
from bindsmith.backends.rust.interfaces import slot_names
from bindsmith.backends.rust.records import accessor_names, field_names, newtypes
from bindsmith.backends.rust.runtime import FEATURES
from bindsmith.model.items import (
    Callback,
    Constant,
    Enum,
    Field,
    Interface,
    Item,
    Record,
)
from bindsmith.model.types import BOOL, GUID, Array, Pointer, Type
from bindsmith.passes.storage import Member
from bindsmith.verify import tools
from bindsmith.verify.calls import Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.languages import Bench, OutOfReach
from bindsmith.verify.observations import MARKER, Observations, interpret, parts_in
from bindsmith.verify.running import Drivers
from bindsmith.verify.truth.callee import Callee


class Probe:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._subject = bench, bench.subject
        self._target = bench.subject.target
        self._crate = Crate(bench.subject.package)
        self._unit = Unit(self._crate, "")
        self._runs = tools.can_run(self._target)
        self._rustc = [
            *tools.find("RUSTC", ("rustc",), ", or leave rust out of --lang"),
            *shlex.split(os.environ.get("RUSTFLAGS", "")),
            *([] if self._runs else ["--target", self._target.triple]),
            *("--edition=2021", "--cap-lints=allow", "--error-format=short"),
            *("-Cpanic=abort", "-Cdebug-assertions=off", "-L", str(bench.work)),
        ]
        self._built: dict[Path, str] = {}
        self._rustc += ["--extern", f"bindings={self._build(bench.bindings)}"]

    def _build(self, folder: Path) -> str:
        if folder in self._built:
            return self._built[folder]
        try:
            manifest = tomllib.loads((folder / "Cargo.toml").read_text("utf-8"))
            name = manifest["package"]["name"]
        except (OSError, ValueError, KeyError) as error:
            raise tools.BuildError(f"Cargo.toml: {error}") from None
        options = [
            f"--extern={used}={self._build(self._bench.used[used])}"
            for used in manifest.get("dependencies", ())
        ]
        options += [
            f'--cfg=feature="{feature}"'
            for feature in manifest.get("features", ())
            if feature not in FEATURES
        ]
        emit, suffix = ("link", "rlib") if self._runs else ("metadata", "rmeta")
        output = self._built[folder] = str(self._bench.work / f"lib{name}.{suffix}")
        options += [
            "--crate-type=rlib",
            "--crate-name",
            name,
            f"--emit={emit}={output}",
        ]
        try:
            tools.run([*self._rustc, *options, folder / "src/lib.rs"], self._bench.work)
        except tools.BuildError as error:
            if "can't find crate for `core`" in str(error):
                triple = self._target.triple
                raise OutOfReach(f"run `rustup target add {triple}`") from None
            raise
        return output

    def observe(self, facts: Mapping[int, Fact]) -> Observations:
        def wrap(lines: list[str]) -> str:
            rows = [line for line in lines if not line.startswith("#")]
            statics = [line for line in lines if line.startswith("#")]
            return tools.render(
                "probe.rs.j2", marker=MARKER, rows=rows, statics=statics
            )

        lines = {number: [self._line(number, fact)] for number, fact in facts.items()}
        source, output = self._bench.work / "probe.rs", self._bench.work / "probe.o"
        command = [
            *self._rustc,
            "--crate-type=lib",
            f"--emit=obj={output}",
            str(source),
        ]
        seen: Observations = {**tools.compile_lines(source, lines, wrap, command)}
        for number, parts in parts_in(output.read_bytes()).items():
            seen[number] = interpret(facts[number], parts)
        return seen

    def drivers(self, calls: Mapping[int, Call], callee: Callee) -> Drivers:
        def wrap(lines: list[str]) -> str:
            return tools.render("driver.rs.j2", lines=lines)

        head = '#[no_mangle] unsafe extern "C" fn bindsmith_drive_'
        lines = {n: [f"{head}{n}() {{ {self._steps(c)}; }}"] for n, c in calls.items()}
        work = self._bench.work
        source, archive, script = (
            work / "driver.rs",
            work / "driver.a",
            work / "drive.ld",
        )
        command = [
            *self._rustc,
            "--crate-type=staticlib",
            "-o",
            str(archive),
            str(source),
        ]
        refused = tools.compile_lines(source, lines, wrap, command)
        wanted = [f"bindsmith_drive_{n}" for n in calls if n not in refused]
        script.write_text(f"EXTERN(bindsmith_fill {' '.join(wanted)})\n")
        return Drivers(
            tools.link([script, callee.object_file, archive], work / "driver.so"),
            refused,
        )

    def _home(self, item: Item) -> tuple[str, str]:
        home = self._crate.modules.home(item)
        return home, self._crate.names.prefixes[home][:-2].replace(
            "crate", "bindings", 1
        )

    def _type(self, item: Item, vtable: bool = False) -> str:
        spelled = self._unit.spell.vtable(item) if vtable else self._unit.spell.item(item)  # type: ignore[arg-type]
        if item.package:
            return spelled
        return f"bindings::{spelled.removeprefix('crate::')}"

    def _value(self, item: Item, under: str = "") -> str:
        home, path = self._home(item)
        return f"{path}::{under}{self._crate.names.of[home].values[item.name]}"

    def _unwrap(self, type_: Type) -> str:
        return ".0" * len(newtypes(self._unit, type_, self._target))

    def _line(self, number: int, fact: Fact) -> str:
        """An element of an array of rows, or a whole static."""
        item, is_number = fact.item, bool(self._subject.kind(fact.type))
        if fact.form == "type":
            own = self._type(item)
            inside = ".0" if isinstance(item, Enum) else ""
            kind = f"kind(&filled::<{own}>(0){inside})" if is_number else "b'-'"
            return f"layout::<{own}>({number}, {kind}),"
        if isinstance(item, Record):
            return self._member(number, fact, item, is_number)
        if fact.form == "slot":
            assert isinstance(item, Interface)
            vtable, path = self._type(item, vtable=True), self._slot(item, fact.slot)
            return f"slot({number}, offset_of!({vtable}, {path})),"
        if isinstance(item, Enum):
            at = next(i for i, m in enumerate(item.members) if m is fact.enumerator)
            home, module = self._home(item)
            key = item.name, item.members[at].name
            root = self._crate.names.of[home].enumerators.get(key)
            value = f"{self._type(item)}::{enumerator_names(item)[at]}"
            value = f"{module}::{root}" if root else value
        elif isinstance(item, Interface):
            value = f"{self._type(item)}::IID"
        else:
            value = self._value(item)
        scalar = value + self._unwrap(fact.type)
        if fact.form == "integer":
            if isinstance(self._subject.index.underlying(fact.type), Pointer):
                scalar = f"transmute::<_, isize>({scalar})"
            return f"integer({number}, {scalar} as i128, {scalar}),"
        if fact.form == "real":
            return f"#[no_mangle] static F{number}: Real = real({number}, {scalar} as f64, {scalar});"
        held = value if fact.form == "text" else f"&{value}"
        return f"#[no_mangle] static F{number}: Image<{{ size_of_val({held}) }}> = image({number}, {held});"

    def _member(self, number: int, fact: Fact, record: Record, is_number: bool) -> str:
        outer, steps = self._type(record), []
        *holders, field = fact.path
        for holder in holders:
            steps.append(self._field(record, holder))
            record = self._subject.record_behind(holder.type) or record
        if fact.form == "member":
            path = ".".join([*steps, self._field(record, field)])
            place = f"&raw const (*room.as_ptr()).{path}"
            kind = f"kind({place})" if is_number else "b'-'"
            return (
                f"{{ let room = any::<{outer}>(); "
                f"member({number}, offset_of!({outer}, {path}), {place}, {kind}) }},"
            )
        getter, setter = accessor_names(record)[id(field)]
        start = f"offset_of!({outer}, {'.'.join(steps)})" if steps else "0"
        is_bool = self._subject.index.underlying(field.type) == BOOL
        own, unwrap = self._type(record), self._unwrap(field.type)
        return (
            f"#[no_mangle] static F{number}: Bits<{{ size_of::<{own}>() }}> = unsafe {{ "
            f"let (mut ones, mut zeros) = (Room::<{own}, {{ size_of::<{own}>() }}>::of(0), "
            f"Room::<{own}, {{ size_of::<{own}>() }}>::of(255)); "
            f"ones.record.{setter}(filled({1 if is_bool else 255})); "
            f"zeros.record.{setter}(filled(0)); "
            f"bits({number}, {start}, ones.bytes, ones.record.{getter}(){unwrap} as i128, "
            f"zeros.bytes, zeros.record.{getter}(){unwrap} as i128) }};"
        )

    def _field(self, record: Record, field: Field) -> str:
        shape = self._crate.shapes.on(record, self._target)
        named = zip(shape.parts, field_names(record, shape)[1], strict=True)
        name = next(n for p, n in named if isinstance(p, Member) and p.field is field)
        return f"{name}.0" if field.name in shape.unaligned else name

    def _slot(self, interface: Interface, slot: int) -> str:
        """The way to a method from the vtable of an interface that has or inherits it."""
        steps: list[str] = []
        for owner in reversed(self._subject.index.lineage(interface)):
            base, names = slot_names(owner)
            first = len(self._subject.index.vtable(owner)) - len(names)
            if slot >= first:
                return ".".join([*steps, names[slot - first]])
            steps.append(base)
        raise AssertionError(slot)

    def _steps(self, call: Call) -> str:
        item, index = call.item, self._subject.index
        if isinstance(item, Constant):
            return f"show(&{self._value(item)}{'()' if item.value else ''})"
        if not call.routine:
            array = index.unalias(item.type)  # type: ignore[union-attr]
            is_unsized = isinstance(array, Array) and not array.length
            place = f"&raw const {self._value(item, 'raw::')}"
            return f"show(first({place}))" if is_unsized else f"show({place})"
        fixed = len(call.routine.params)
        arguments = [
            f"make({at})" if at < fixed else f"make::<{sample.type}>({at})"
            for at, sample in enumerate(call.arguments)
        ]
        if isinstance(item, Interface):
            this = f"ManuallyDrop::new({self._type(item)}::from_raw(make(SUBJECT)))"
            function = f"let this = {this}; let f = this.vtable().{self._slot(item, call.slot)}; "
            behind = call.result and index.unalias(call.result.type)
            is_struct = behind and (
                behind == GUID or self._subject.record_behind(behind)
            )
            if is_struct and self._subject.package.api.com == "microsoft":
                passed = ", ".join(["this.as_raw()", "room.as_mut_ptr()", *arguments])
                return f"{function}let mut room = MaybeUninit::uninit(); f({passed}); show(room.as_ptr())"
            made = f"f({', '.join(['this.as_raw()', *arguments])})"
        elif isinstance(item, Callback):
            function = f"let f = make::<{self._type(item)}>(SUBJECT).unwrap(); "
            made = f"f({', '.join(arguments)})"
        else:
            function, made = "", f"{self._value(item, 'raw::')}({', '.join(arguments)})"
        return function + (f"show(&{made})" if call.result else made)
