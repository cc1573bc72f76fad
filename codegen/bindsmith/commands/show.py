"""The `show` command."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bindsmith.commands.job import Job, Paths, Words, job_options
from bindsmith.commands.load import collector_paused, load
from bindsmith.commands.show_instructions import instructions_named
from bindsmith.commands.show_safety import safety_lines
from bindsmith.model.api import Api
from bindsmith.model.authors import EditPlace
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log, did_you_mean, failure
from bindsmith.model.errors import StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import Enum, Function, Interface, Item, Method, Record
from bindsmith.model.operators import OperatorSet
from bindsmith.model.targets import Target, group_targets, spoken
from bindsmith.model.walk import free_functions, references
from bindsmith.passes.operators import Matrix
from bindsmith.passes.patterns import is_glob, matches
from bindsmith.passes.resolve import Resolved
from bindsmith.readers.documents.dump import dump_yaml
from bindsmith.readers.documents.shapes import Block
from bindsmith.readers.native.writer import sections_of

_MOST_USERS = 40


def show(
    inputs: Paths,
    name: str,
    *,
    overlay: Paths = (),
    target: Words = (),
    clang_args: Words = (),
) -> str:
    """Describes an item: its definition, its layout or vtable, its safety, and its users.

    `name` may be a glob, as in an overlay.
    """
    options = job_options(
        input=inputs, overlay=overlay, target=target, clang_args=clang_args
    )
    with collector_paused():
        model = load(Job(**options, name="shown"), Log(), fold=False)
    api = model.declared
    found = [item for item in (*api.items, IUNKNOWN) if name in _names(item)]
    if is_glob(name):
        names = set(matches([name], {item.name for item in api.items})[name])
        found = [item for item in api.items if item.name in names]
    texts = ["\n".join(_describe(item, model)) for item in found]
    texts += instructions_named(name, api.items)
    if not texts:
        reasons = [skipped.reason for skipped in api.skipped if skipped.name == name]
        if reasons:
            raise failure(f"`{name}` is skipped: {reasons[0]}")
        hint = did_you_mean(
            name, (item.name for item in api.items), "give an item's name"
        )
        raise failure(f"there is no item `{name}`", hint)
    return "\n\n".join(texts) + "\n"


def _names(item: Item) -> list[str]:
    members = item.members if isinstance(item, Enum) else ()
    return [item.name, f"{item.module}.{item.name}", *(m.name for m in members)]


def _describe(item: Item, model: Resolved) -> Iterator[str]:
    api, index = model.declared, model.declared_index
    where = [f"in {item.module}"] * bool(item.module)
    place, edits = item.place, list[str]()
    while type(place) is EditPlace:
        edits.insert(0, f"edited at {place.key()}")
        place = place.before
    where += [f"at {replace(item, place=place).at_name()}"] if place else ["built in"]
    yield f"{item.name}: {item.kind} {', '.join([*where, *edits])}"
    yield dump_yaml(_with_readable_docs(sections_of([item], index))).rstrip()
    if isinstance(item, Record):
        yield from _layouts(item, model)
    if isinstance(item, Interface):
        yield from _vtables(item, api, index)
    if isinstance(item, OperatorSet):
        yield from _result_types(Matrix(item))
    yield from safety_lines(item, model)
    users = sorted({user.name for user in api.items if _uses(user, item, index)})
    more = len(users) - _MOST_USERS
    listed = ", ".join(users[:_MOST_USERS]) + (f" and {more} more" if more > 0 else "")
    yield f"\nused by: {listed or 'nothing'}"


def _with_readable_docs(data: Any) -> Any:
    """The same data, with each text of several lines as a block.

    YAML cannot write a tab or a trailing space in a block, so those are removed.
    """
    if isinstance(data, dict):
        return {key: _with_readable_docs(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_readable_docs(value) for value in data]
    if isinstance(data, str) and "\n" in data:
        return Block("\n".join(line.expandtabs().rstrip() for line in data.split("\n")))
    return data


def _vtables(interface: Interface, api: Api, index: Index) -> Iterator[str]:
    targets = tuple(target for target in api.targets if target in interface.targets)
    for served, _ in index.lineages(interface, targets):
        where = spoken(served, api.targets)
        yield "\nvtable:" if served == targets else f"\nvtable on {where}:"
        for slot, (owner, method) in enumerate(index.vtable(interface, served[0])):
            yield f"  {slot:>3}  {owner.name}.{method.name}"


def _layouts(record: Record, model: Resolved) -> Iterator[str]:
    own = model.targets_of(record)
    tables = group_targets(own, lambda target: tuple(_table(record, target, model)))
    for (summary, *rows), targets in tables.items():
        where = spoken(targets, model.api.targets)
        yield f"\nlayout on {where}: {summary}"
        yield from rows


def _table(record: Record, target: Target, model: Resolved) -> Iterator[str]:
    layout, layouts = model.layout_of(record, target), model.layouts
    yield f"size {layout.size}, alignment {layout.align}"
    yield f"  {'offset':>8}  {'size':>7}  field"
    for field, bit in zip(record.fields, layout.bit_offsets, strict=True):
        offset, size = str(bit // 8), str(layouts.extent(field.type, target).size)
        if field.bits is not None:
            offset, size = f"{bit // 8}.{bit % 8}", f"{field.bits} bit"
        yield f"  {offset:>8}  {size:>7}  {field.name}: {field.type}"


def _result_types(matrix: Matrix) -> Iterator[str]:
    for name, table in matrix.tables.items():
        yield f"\n{name}, with a row for each type on the left:"
        yield " " * 6 + "".join(f"{right:>5}" for right in matrix.types)
        for left in matrix.types:
            results = (table.get((left, right), "-") for right in matrix.types)
            yield f"{left:>6}" + "".join(f"{result:>5}" for result in results)


def _uses(user: Item, item: Item, index: Index) -> bool:
    if isinstance(item, Function):
        return item.name in (*user.needs(), *(name for _, name in free_functions(user)))
    if isinstance(item, StatusError):
        routines = user.methods if isinstance(user, Interface) else (user,)
        return any(
            index.error_of(r) is item
            for r in routines
            if isinstance(r, Function | Method)
        )
    return any(
        reference.name == item.name
        and any(d is item for d in index.definitions(reference))
        for reference in references(user)
    )
