"""The extension's files, from what the calls of each module have added."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import File, Package
from bindsmith.backends.preprocessor import c_condition
from bindsmith.backends.python.extension.c_types import identifier
from bindsmith.backends.python.extension.views import (
    Collected,
    Entry,
    Prototype,
    RecordType,
)
from bindsmith.backends.render import TEMPLATES
from bindsmith.model.targets import TARGETS, Target


class CFunction(Struct, frozen=True):
    """A C function. Calls that differ only in their cache and address share one."""

    kind: str
    name: str
    condition: str
    view: Entry | Prototype


class Row(Struct, frozen=True):
    """A row of the sorted table in which Python finds a function."""

    key: str
    function: str
    condition: str


class Conditional(Struct, frozen=True):
    condition: str
    record: RecordType


def extension_files(
    package: Package, name: str, modules: Sequence[Collected]
) -> list[File]:
    among, names = package.api.targets, Scope()
    functions: dict[tuple[Entry | Prototype, str], CFunction] = {}
    rows = []
    for export in (each for module in modules for each in module.exports):
        view, condition = export.view, c_condition(export.targets, among)
        if (view, condition) not in functions:
            kind = "call" if type(view) is Entry else "bridge"
            own = names.invent(f"{kind}_{identifier(export.key)}")
            functions[view, condition] = CFunction(kind, own, condition, view)
        function = functions[view, condition]
        rows.append(Row(f"{function.kind} {export.key}", function.name, condition))
    rows.sort(key=lambda row: row.key)
    used: dict[RecordType, set[Target]] = defaultdict(set)
    for module in modules:
        for record, targets in module.records.items():
            used[record].update(targets)
    records = [
        Conditional(
            c_condition(tuple(t for t in among if t in used[record]), among), record
        )
        for record in _held_first(list(used))
    ]
    source: dict[str, object] = {
        "name": name,
        "conventions": _convention_tests(),
        "records": records,
        "functions": [*functions.values()],
        "rows": rows,
    }
    source["has_macros"] = any(type(v) is Entry and v.bodies for v, _ in functions)
    stamp = _stamp(source)
    listed = [each for module in modules for each in module.listed]
    return [
        File(
            f"{name}/_extension.c",
            "python/extension/extension.c.j2",
            {**source, "stamp": stamp},
        ),
        File(
            f"{name}/_runtime/stamp.py",
            "python/extension/stamp.py.j2",
            {"stamp": stamp},
        ),
        File("compiled_calls.txt", "python/extension/calls.txt.j2", {"calls": listed}),
    ]


def _convention_tests() -> dict[str, str]:
    """For each calling-convention attribute, the `#if` test for the targets where it matters."""

    def having(convention: str, pointer_size: int) -> str:
        rows = [t for t in TARGETS if convention in t.other_conventions]
        sized = tuple(t for t in rows if t.pointer_size == pointer_size)
        return c_condition(sized, TARGETS)

    return {
        "STDCALL": having("fastcall", 4),
        "MS_ABI": having("microsoft", 8),
        "SYSV_ABI": having("sysv", 8),
    }


def _held_first(records: list[RecordType]) -> list[RecordType]:
    """Sort records so that every variant of a record comes before any record that holds it."""
    by_name: dict[str, list[RecordType]] = defaultdict(list)
    for record in records:
        by_name[record.name].append(record)
    ordered: list[RecordType] = []

    def add(name: str) -> None:
        variants = by_name.pop(name, [])
        for member in (member for each in variants for member in each.members):
            add(member.type)
        ordered.extend(variants)

    for record in records:
        add(record.name)
    return ordered


def _stamp(source: object) -> str:
    """A hash of the C file's inputs, by which Python detects a stale build of the extension."""
    digest = sha256(repr(source).encode())
    for template in sorted((TEMPLATES / "python/extension").iterdir()):
        digest.update(template.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]
