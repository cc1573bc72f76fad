"""Views of twins: structs with the layout of a C struct, which borrow what it points at.

A *run* is a pointer field whose number of elements is fixed or is held in another field.
"""

from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.computed_lengths import field_expression
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.enums import enumerator_names
from bindsmith.backends.rust.names import UNUSABLE, escape, member_names
from bindsmith.backends.rust.signatures import Parameter
from bindsmith.model.items import Alias, Field, Record
from bindsmith.model.sizes import names_in
from bindsmith.model.types import Type
from bindsmith.passes import descriptor_members as descriptors
from bindsmith.passes.chains import heads_of, link_of
from bindsmith.passes.descriptor_members import Descriptor

_RESERVED = UNUSABLE | {"new", "raw_mut", "raw_slice", "clone", "deref", "from"}
_Kind = Literal[
    "runs",
    "computed",
    "text",
    "held",
    "plain",
    "count",
    "one",
    "object",
    "case",
    "link",
]


class RunView(Struct, frozen=True, gc=False):
    field: str
    #: The name of the setter's parameter for this run.
    local: str
    element: str
    is_option: bool
    is_written: bool
    in_bytes: bool
    #: The field that is the run's cursor, and the getters for the elements before and after it.
    cursor: str
    done: str
    left: str


class Cursor(Struct, frozen=True, gc=False):
    field: str
    setter: str


class Bounded(Struct, frozen=True, gc=False):
    """A pointer whose length is computed from other fields."""

    field: str
    length: str


class Setter(Struct, frozen=True, gc=False):
    kind: _Kind
    name: str
    field: str
    parameters: list[Parameter]
    #: Whether `new` also takes this setter's parameters.
    is_required: bool = False
    runs: list[RunView] = []
    #: The field that receives the length of the runs. Empty if the length is fixed.
    length: str = ""
    cursors: list[Cursor] = []
    #: The other pointers that share this length and have setters of their own.
    sharers: list[str] = []
    #: Whether its single parameter is borrowed mutably.
    is_written: bool = False
    #: The pointers that are set to null when this count is set.
    cleared: list[str] = []
    #: For a case of a tagged descriptor: the tag field, and the value that it gets.
    tag: str = ""
    tag_value: str = ""
    #: Whether the payload's type alone decides the tag, so that the twin converts from it.
    converts: bool = False
    #: The pointers with a computed length that this setter affects.
    bounded: list[Bounded] = []
    #: Whether a safe call takes the twin, and this setter could make that call unsound.
    is_unsafe: bool = False


class Extension(Struct, frozen=True, gc=False):
    link: str
    heads: list[str]
    #: Whether it is also used outside a chain, where a link left by an earlier chain would dangle.
    stays_borrowed: bool


class TwinView(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    record: str
    kind: Literal["struct", "union"]
    may_be_copied: bool
    #: The parameters of `new`.
    parameters: list[Parameter]
    setters: list[Setter]
    #: The name of the parameter that moves a cursor.
    position: str
    #: The name of the parameter of a conversion.
    value: str
    extension: Extension | None
    is_tagged: bool
    is_passed_in_slices: bool


class TwinAlias(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    twin: str


def twin_aliases(unit: Unit) -> list[TwinAlias]:
    """The aliases of twins. C programs often know a struct only by its typedef."""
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
        self._borrowing = unit.crate.package.model.borrowing
        names = [field.name for field in descriptor.record.fields]
        self._fields = dict(zip(names, member_names(names), strict=True))
        locals_ = member_names(names, unit.names.patterns)
        self._locals = dict(zip(names, locals_, strict=True))
        self._methods = Scope(_RESERVED, names)

    def view(self, cfg: str) -> TwinView:
        descriptor = self._descriptor
        is_vouched = id(descriptor.record) in self._borrowing.vouched
        setters = []
        for member in descriptor.members:
            own = self._setters(member)
            if descriptor.requires(member):
                own = [replace(setter, is_required=True) for setter in own]
            if is_vouched and descriptor.is_sound and not descriptors.is_proved(member):
                own = [replace(setter, is_unsafe=True) for setter in own]
            setters += own
        if any(
            setter.kind in ("runs", "computed", "one", "case") for setter in setters
        ):
            self._unit.runtime.use("arguments")
        return TwinView(
            cfg,
            self._spell.twin(descriptor.record),
            self._spell.item(descriptor.record),
            "union" if descriptor.record.union else "struct",
            descriptor.may_be_copied,
            [each for s in setters if s.is_required for each in s.parameters],
            setters,
            self._unit.names.local("position"),
            self._unit.names.local("value"),
            self._extension(),
            any(setter.kind == "case" for setter in setters),
            id(descriptor.record) in self._borrowing.passed_in_slices,
        )

    def _extension(self) -> Extension | None:
        record = self._descriptor.record
        heads, link = heads_of(record, self._unit.index), link_of(record)
        if not (heads and link):
            return None
        self._unit.runtime.use("chains")
        return Extension(
            self._fields[link.name],
            [self._spell.item(head) for head in heads],
            id(record) in self._borrowing.used_alone,
        )

    def _setters(self, member: descriptors.Member) -> list[Setter]:
        match member:
            case descriptors.Counted():
                return [self._counted(member, runs) for runs in member.runs_by_setter()]
            case descriptors.Text(field):
                return [self._simple("text", field, "&'a ::core::ffi::CStr")]
            case descriptors.Held(field, inner):
                type_ = f"{self._spell.twin(inner.record)}<'a>"
                return [self._simple("held", field, type_)]
            case descriptors.Plain(field) | descriptors.Value(field):
                setter = self._simple("plain", field, self._spell(field.type))
                bounded = [
                    self._bounded(each.field)
                    for each in self._descriptor.members
                    if type(each) is descriptors.Computed
                    and field.name in names_in(each.field.computed_length or 0)
                ]
                return [replace(setter, bounded=bounded) if bounded else setter]
            case descriptors.Computed(field, element):
                type_ = f"&'a [{self._spell.element(element)}]"
                setter = self._simple("computed", field, type_)
                return [replace(setter, bounded=[self._bounded(field)])]
            case descriptors.Count(field, runs):
                setter = self._simple("count", field, self._spell(field.type))
                cleared = [self._fields[run.field.name] for run in runs]
                return [replace(setter, cleared=cleared)]
            case descriptors.One(field, target, is_written):
                setter = self._simple("one", field, self._one(target, is_written))
                return [replace(setter, is_written=is_written)]
            case descriptors.Object(field, interface):
                type_ = f"&'a {self._spell.item(interface)}"
                return [self._simple("object", field, type_)]
            case descriptors.Payload():
                return self._cases(member)
            case descriptors.Link(field, is_head):
                return [self._link(field)] if is_head else []
            case descriptors.Unchecked():
                return []
            case _:
                assert_never(member)

    def _simple(self, kind: _Kind, field: Field, type_: str) -> Setter:
        name = escape(self._methods.claim(field.name))
        parameters = [Parameter(self._locals[field.name], type_)]
        return Setter(kind, name, self._fields[field.name], parameters)

    def _bounded(self, field: Field) -> Bounded:
        size, record = field.computed_length or 0, self._descriptor.record
        length = field_expression(size, record, "self.raw", self._unit)
        return Bounded(self._fields[field.name], length)

    def _one(self, target: Type, is_written: bool) -> str:
        """A reference to a type, or to its twin if it has one."""
        twin = self._borrowing.twins.get(id(self._unit.index.item_behind(target)))
        type_ = self._spell(target)
        if twin and self._unit.index.is_uniform(target):
            type_ = f"{self._spell.twin(twin.record)}<'_>"
        return f"&'a {'mut ' * is_written}{type_}"

    def _link(self, field: Field) -> Setter:
        extends = self._spell.runtime("Extends")
        head = self._spell.item(self._descriptor.record)
        return self._simple("link", field, f"impl {extends}<'a, {head}>")

    def _cases(self, member: descriptors.Payload) -> list[Setter]:
        tagged, local = member.tagged, self._locals[member.field.name]
        enum = self._spell.item(tagged.enum)
        names = enumerator_names(tagged.enum)
        values = dict(zip(tagged.enum.members, names, strict=True))
        return [
            Setter(
                "case",
                escape(self._methods.invent(variant.tag.name)),
                self._fields[member.field.name],
                (
                    [Parameter(local, self._one(variant.payload, member.is_written))]
                    if variant.payload
                    else []
                ),
                is_written=member.is_written,
                tag=self._fields[tagged.tag.name],
                tag_value=f"{enum}::{values[variant.tag]}",
                converts=variant.implied,
            )
            for variant in tagged.variants
        ]

    def _counted(
        self, group: descriptors.Counted, own: tuple[descriptors.Run, ...]
    ) -> Setter:
        length, first = group.length, own[0].field.name
        runs = [self._run(run, len(own) > 1) for run in own]
        names = {run.field.name for run in own}
        others = [run.field.name for run in group.runs if run.field.name not in names]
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
            sharers=[self._fields[name] for name in others],
        )

    def _run(self, run: descriptors.Run, is_shared: bool) -> RunView:
        field, invent = run.field, self._methods.invent
        element = self._spell.element(run.element)
        if run.descriptor:
            element = f"{self._spell.twin(run.descriptor.record)}<'_>"
        elif run.has_texts:
            element = f"{self._spell.runtime('CStrRef')}<'_>"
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
