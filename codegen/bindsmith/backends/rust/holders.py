"""Views of string handles, tagged unions, and the owners of records."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.owners import Owner, owner_of
from bindsmith.backends.rust.records import member_path
from bindsmith.backends.rust.variant_fields import FieldsView, fields_type, fields_views
from bindsmith.model.items import Handle, Record
from bindsmith.model.targets import Targets
from bindsmith.model.types import Primitive
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.holders import (
    Case,
    OwnedField,
    Path,
    TaggedUnion,
    owned_fields_of,
    tagged_union_of,
)
from bindsmith.passes.calls.text_handles import text_handle_of


class TextHandleView(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    unit: str
    new: str
    length: str
    free: str


class CaseView(Struct, frozen=True, gc=False):
    tag: int
    #: As `Case.kind`.
    kind: str
    #: The path from the record to the member.
    member: str
    #: The Rust type of the case: a number, a handle or an interface.
    type: str
    truth: int | None
    #: Whether it is a `char`, which needs a cast because its sign depends on the target.
    needs_cast: bool
    #: Whether a value of its type converts to this case. Only the first case of a type does.
    is_made: bool


class VariantView(Struct, frozen=True, kw_only=True):
    cfg: str
    name: str
    owner: str
    #: The type through which the owner shows its fields.
    fields: str
    unit: str
    tag: str
    tag_type: str
    #: The path from the record to the tag's number.
    tag_number: str
    empty: list[str]
    cases: list[CaseView]
    clear: str
    copy: str

    @property
    def objects(self) -> list[CaseView]:
        return [case for case in self.cases if case.kind == "object"]


class HeldField(Struct, frozen=True, gc=False):
    name: str
    member: str
    type: str
    owner: Owner | None
    is_text: bool


class HolderView(Struct, frozen=True, gc=False):
    """The owning twin of a struct, in which each `owned` field closes itself."""

    cfg: str
    name: str
    record: str
    fields: list[HeldField]


class Holders:
    """The views of one module, and the names of the locals that their code uses."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.value, self.record = unit.names.local("value"), unit.names.local("record")
        self.texts: list[TextHandleView] = []
        self.variants: list[VariantView] = []
        self.twins: list[HolderView] = []
        self.fields: list[FieldsView] = []
        if unit.crate.package.raw:
            return
        unions = []
        for handle, targets in unit.each(Handle):
            self._add_text(handle, targets)
        for record, targets in unit.each(Record):
            if union := tagged_union_of(record, unit.index):
                self.variants.append(self._variant(record, union, targets))
                unions.append(record)
            elif owned := owned_fields_of(record, unit.index):
                self.twins.append(self._twin(record, owned, targets))
        self.fields = fields_views(unit, unions)

    def _add_text(self, handle: Handle, targets: Targets) -> None:
        unit, spell = self._unit, self._unit.spell
        if text := text_handle_of(handle, unit.index):
            unit.runtime.use("counted_text")
            functions = map(spell.raw, (text.new, text.length, text.free))
            facts = spell.item(handle), spell.code_unit(text.encoding), *functions
            self.texts.append(TextHandleView(unit.cfg(targets), *facts))

    def _variant(
        self, record: Record, union: TaggedUnion, targets: Targets
    ) -> VariantView:
        unit, spell, tag = self._unit, self._unit.spell, union.tag[-1].field
        encoding = next((case.encoding for case in union.cases if case.encoding), None)
        member = self._member(union.tag, targets)
        cases: list[CaseView] = []
        for case in union.cases:
            cases.append(self._case(case, cases, targets))
        return VariantView(
            cfg=unit.cfg(targets),
            name=spell.item(record),
            owner=owner_type(unit, record),
            fields=fields_type(unit, record),
            unit=spell.code_unit(encoding or "utf-8"),
            tag=member,
            tag_type=spell(tag.type),
            tag_number=member + ".0" * len(newtypes(unit, tag.type, targets[0])),
            empty=list(map(str, tag.empty)),
            cases=cases,
            clear=spell.raw(union.clear),
            copy=spell.raw(union.copy) if union.copy else "",
        )

    def _case(self, case: Case, earlier: list[CaseView], targets: Targets) -> CaseView:
        unit = self._unit
        type_ = unit.spell.item(case.item) if case.item else case.number
        if case.kind == "object":
            unit.runtime.use("com")
        rivals = (each for each in earlier if each.kind == case.kind)
        is_by_type = case.kind in ("number", "object")
        return CaseView(
            case.tag,
            case.kind,
            self._member(case.path, targets),
            type_,
            case.field.truth,
            unit.index.unalias(case.field.type) == Primitive("char"),
            case.kind != "string"
            and not any(each.type == type_ or not is_by_type for each in rivals),
        )

    def _member(self, path: Path, targets: Targets) -> str:
        return ".".join(
            member_path(self._unit, step.record, step.field, targets[0])
            for step in path
        )

    def _twin(
        self, record: Record, owned: list[OwnedField], targets: Targets
    ) -> HolderView:
        unit, by_name = self._unit, {each.field.name: each for each in owned}
        fields = []
        for field in record.fields:
            member, owner = member_path(unit, record, field, targets[0]), None
            if found := by_name.get(field.name):
                ownership = roles.Ownership(found.free, False)
                output = roles.Output(field.type, ownership=ownership)
                owner = owner_of(unit, self.value, output, [], targets[0])
            is_text = bool(found and text_handle_of(found.handle, unit.index))
            name, type_ = member.removesuffix(".0"), unit.spell(field.type)
            fields.append(HeldField(name, member, type_, owner, is_text))
        names = owner_type(unit, record), unit.spell.item(record)
        return HolderView(unit.cfg(targets), *names, fields)


def owner_type(unit: Unit, record: Record) -> str:
    """The owning type in which a wrapper returns this record."""
    if record.clear:
        return f"{unit.spell.runtime('Variant')}<{unit.spell.item(record)}>"
    return unit.spell.twin(record, "Owned")
