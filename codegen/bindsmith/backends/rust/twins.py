"""Views of the twins of descriptors, which borrow what they point at."""

from typing import Literal, assert_never

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import UNUSABLE, escape, member_names
from bindsmith.backends.rust.signatures import Parameter
from bindsmith.model.items import Alias, Field, Record
from bindsmith.passes import descriptors
from bindsmith.passes.descriptors import Descriptor

_RESERVED = UNUSABLE | {"new", "raw_mut", "clone", "deref"}


class RunView(Struct, frozen=True, gc=False):
    field: str
    #: The setter's parameter for it.
    local: str
    element: str
    is_option: bool
    is_written: bool
    in_bytes: bool
    #: The field that is its cursor, and the getters of what is before and after that.
    cursor: str
    done: str
    left: str


class Cursor(Struct, frozen=True, gc=False):
    field: str
    setter: str


class Setter(Struct, frozen=True, gc=False):
    kind: Literal["runs", "text", "held", "plain"]
    name: str
    field: str
    parameters: list[Parameter]
    #: `new` takes its parameters too.
    is_required: bool
    runs: list[RunView] = []
    #: The field that gets the length of the runs, unless that is fixed.
    length: str = ""
    cursors: list[Cursor] = []


class TwinView(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    record: str
    is_written: bool
    #: Those of `new`.
    parameters: list[Parameter]
    setters: list[Setter]
    #: The name of the parameter that moves a cursor.
    position: str


class TwinAlias(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    twin: str


def twin_aliases(unit: Unit) -> list[TwinAlias]:
    """C programs often know a struct only by its typedef, so that has a twin too."""
    twins = _twins(unit)
    return [
        TwinAlias(
            unit.cfg(targets), unit.spell.twin(alias), unit.spell.twin(twin.record)
        )
        for alias, targets in (unit.each(Alias) if twins else ())
        if (twin := twins.get(id(unit.index.item_behind(alias.type))))
        and unit.index.is_uniform(alias.type)
        and not alias.qualifiers
    ]


def _twins(unit: Unit) -> dict[int, Descriptor]:
    return {} if unit.crate.package.raw else unit.crate.package.model.borrowing.twins


def twin_views(unit: Unit) -> list[TwinView]:
    twins = _twins(unit)
    return [
        _Twin(unit, twins[id(record)]).view(unit.cfg(targets))
        for record, targets in (unit.each(Record) if twins else ())
        if id(record) in twins
    ]


class _Twin:
    def __init__(self, unit: Unit, descriptor: Descriptor) -> None:
        self._unit, self._spell, self._descriptor = unit, unit.spell, descriptor
        names = [field.name for field in descriptor.record.fields]
        self._fields = dict(zip(names, member_names(names), strict=True))
        locals_ = member_names(names, unit.names.patterns)
        self._locals = dict(zip(names, locals_, strict=True))
        self._methods = Scope(_RESERVED, names)

    def view(self, cfg: str) -> TwinView:
        descriptor = self._descriptor
        self._unit.runtime.use("arguments")
        setters = list(filter(None, map(self._setter, descriptor.members)))
        return TwinView(
            cfg,
            self._spell.twin(descriptor.record),
            self._spell.item(descriptor.record),
            descriptor.is_written,
            [each for s in setters if s.is_required for each in s.parameters],
            setters,
            self._unit.names.local("position"),
        )

    def _setter(self, member: descriptors.Member) -> Setter | None:
        match member:
            case descriptors.Counted():
                return self._counted(member)
            case descriptors.Text(field):
                type_ = "&'a ::core::ffi::CStr"
                return self._simple("text", field, type_, not field.optional)
            case descriptors.Held(field, inner):
                type_ = f"{self._spell.twin(inner.record)}<'a>"
                return self._simple("held", field, type_, True)
            case descriptors.Plain(field):
                return self._simple("plain", field, self._spell(field.type), False)
            case descriptors.Unchecked():
                return None
            case _:
                assert_never(member)

    def _simple(
        self,
        kind: Literal["text", "held", "plain"],
        field: Field,
        type_: str,
        is_required: bool,
    ) -> Setter:
        name = escape(self._methods.claim(field.name))
        parameters = [Parameter(self._locals[field.name], type_)]
        return Setter(kind, name, self._fields[field.name], parameters, is_required)

    def _counted(self, group: descriptors.Counted) -> Setter:
        length, first = group.length, group.runs[0].field.name
        runs = [self._run(run, len(group.runs) > 1) for run in group.runs]
        cursors = dict.fromkeys(run.cursor.name for run in group.runs if run.cursor)
        if cursors:
            self._unit.runtime.use("cursors")
        return Setter(
            "runs",
            escape(self._methods.claim(first)),
            self._fields[first],
            [Parameter(run.local, self._borrow(run, length)) for run in runs],
            group.is_required,
            runs,
            "" if isinstance(length, int) else self._fields[length.name],
            [
                Cursor(self._fields[c], self._methods.invent(f"set_{c}"))
                for c in cursors
            ],
        )

    def _run(self, run: descriptors.Run, is_shared: bool) -> RunView:
        field, invent = run.field, self._methods.invent
        element = self._spell.element(run.element)
        if run.descriptor:
            element = f"{self._spell.twin(run.descriptor.record)}<'_>"
        return RunView(
            self._fields[field.name],
            self._locals[field.name],
            element,
            is_option=is_shared and field.optional,
            is_written=run.is_written,
            in_bytes=field.byte_length is not None,
            cursor=self._fields[run.cursor.name] if run.cursor else "",
            done=invent(f"{field.name}_done") if run.cursor else "",
            left=invent(f"{field.name}_left") if run.cursor else "",
        )

    def _borrow(self, run: RunView, length: Field | int) -> str:
        elements = f"[{run.element}]"
        if isinstance(length, int):
            elements = run.element if length == 1 else f"[{run.element}; {length}]"
        borrow = f"&'a {'mut ' * run.is_written}{elements}"
        return f"{self._spell.paths.Option}<{borrow}>" if run.is_option else borrow
