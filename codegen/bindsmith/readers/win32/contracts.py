"""Contracts that types do not show: size fields, kept pointers, ids and returned handles."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bindsmith.model.items import Function, Param
from bindsmith.model.types import Named, Pointer
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.members import Members, Needs, can_count
from bindsmith.readers.win32.results import may_return_its_argument


class _Facts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    unsized: frozenset[str]
    sized: frozenset[str]
    self_sized_headers: frozenset[str]
    overlapped_readers: frozenset[str]
    or_id: dict[str, tuple[str, ...]]


@cache
def _facts() -> _Facts:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _Facts)


def _stem(name: str) -> str:
    """The name without the A or W that tells its kind of text."""
    return name[:-1] if name.endswith(("A", "W")) else name


def starts_with_size(record: schema.Record, needs: Needs) -> bool:
    """Whether the first field holds the record's size, itself or in a header.

    `StructSizeField` on a later field is not believed. There it mostly measures other
    data, as in WAVEFORMATEX and STATSTG.
    """
    facts, seen = _facts(), set()
    while type(record) is schema.Record and record.fields and record.name not in seen:
        seen.add(record.name)
        first, names = record.fields[0], (record.name, _stem(record.name))
        if type(first.type) is schema.Native:
            # win32json lacks the attribute, which the metadata gives to each cbSize.
            marked = "cbSize" if record.size_field is None else record.size_field
            is_marked = first.name == marked and facts.unsized.isdisjoint(names)
            is_listed = not facts.sized.isdisjoint(names)
            return (is_marked or is_listed) and can_count(first.type)
        inner = [nested.name for nested in record.nested_types]
        if type(first.type) is not schema.ApiRef or first.type.name in inner:
            break
        header = needs.behind(first.type)
        if type(header) is not schema.Record or header.name in facts.self_sized_headers:
            break
        record = header
    return False


def with_ids(routine: str, params: tuple[Param, ...]) -> tuple[Param, ...]:
    """Marks the text parameters that may be integer ids."""
    known = _facts().or_id
    if not (names := known.get(routine) or known.get(_stem(routine))):
        return params
    # Some versions of the data take these for buffers.
    return tuple(
        (
            replace(p, or_id=True, string=True, array=False, direction="in")
            if p.name in names
            else p
        )
        for p in params
    )


def with_contracts(
    function: Function, entry: schema.Function, members: Members
) -> Function:
    """Adds `or_id`, `retained` and `borrowed_if_equal` to a function."""
    params = list(with_ids(function.name, function.params))
    for position, param in enumerate(params):
        if type(param.type) is not Pointer or type(param.type.target) is not Named:
            continue
        target, ref = param.type.target, entry.params[position].type
        if target.name == "OVERLAPPED":
            # The metadata gives `Retained` to only a few of these.
            if not param.reserved and function.name not in _facts().overlapped_readers:
                params[position] = replace(param, retained=True)
        elif (
            param.direction == "out"
            and not param.borrowed
            and type(ref) is schema.PointerTo
            and (source := _given_handle(ref.child, entry, members))
        ):
            params[position] = replace(param, borrowed_if_equal=source)
    source = ""
    if not function.borrowed:
        source = _given_handle(entry.return_type, entry, members)
    return replace(function, params=tuple(params), borrowed_if_equal=source)


def _given_handle(
    handle: schema.TypeRef, entry: schema.Function, members: Members
) -> str:
    """The first parameter of a result's own handle type, if the call may give it back."""
    if type(handle) is schema.ApiRef:
        for param in entry.params:
            if param.type == handle:
                is_shared = may_return_its_argument(members.closer(handle))
                return param.name if is_shared else ""
    return ""
