"""The public names that differ between C and the metadata."""

from collections.abc import Iterator, Set

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.descriptors import maker_views
from bindsmith.backends.c.names import Names, keyword_of
from bindsmith.backends.c.vtables import vtables
from bindsmith.backends.naming import Respelling, claim_all
from bindsmith.backends.package import Package
from bindsmith.model.items import Constant, Enum, Interface, Record, TypeItem
from bindsmith.model.types import GUID
from bindsmith.passes.tags import is_tagged


def respellings(package: Package, rivals: Set[str]) -> Iterator[Respelling]:
    context = Context(package)
    names = context.names
    for item in package.api.items:
        if type(item) is Constant:
            spelled = names.of_value(item)
            is_object = isinstance(item.value, tuple) or item.type == GUID
            if not names.may_be_macro(spelled) and not is_object:
                spelled += " (no macro)"
        elif not isinstance(item, TypeItem):
            spelled = names.of_value(item)
        elif names.has_typedef(item):
            spelled = names.of_type(item)
        else:
            spelled = f"{keyword_of(item)} {names.of_type(item)}"
        if spelled != item.name:
            yield Respelling(item, "", item.name, spelled)
    for enum in package.of_kind(Enum):
        yield from _enumerators(enum, names)
    for interface in package.of_kind(Interface):
        yield from _helpers(interface, context)
    for record in package.of_kind(Record):
        yield from _members(record, context)


def _enumerators(enum: Enum, names: Names) -> Iterator[Respelling]:
    for member in enum.members:
        plain = f"{enum.name}_{member.name}" if member.scoped else member.name
        spelled = names.of_enumerator(enum, member)
        # An enumerator that fits an `int` is a constant expression even if it is not a macro.
        if not -(1 << 31) <= member.value < 1 << 31 and not names.may_be_macro(spelled):
            spelled += " (no macro)"
        if spelled != plain:
            yield Respelling(enum, member.name, plain, spelled)


def _helpers(interface: Interface, context: Context) -> Iterator[Respelling]:
    name = interface.name
    for vtable in vtables(context, interface):
        if vtable.name != f"{name}Vtbl":
            yield Respelling(interface, "", f"{name}Vtbl", vtable.name)
        if vtable.iid_name not in ("", f"IID_{name}"):
            yield Respelling(interface, "", f"IID_{name}", vtable.iid_name)
        for slot, helper in zip(vtable.slots, vtable.helpers, strict=True):
            if helper != f"{name}_{slot}":
                yield Respelling(interface, slot.rstrip("_"), f"{name}_{slot}", helper)


def _members(record: Record, context: Context) -> Iterator[Respelling]:
    fields = [field.name for field in record.fields]
    members = claim_all(fields, context.names.reserved_for_members)
    for field, member in zip(fields, members, strict=True):
        if field != member:
            yield Respelling(record, field, field, member)
    for maker in maker_views(context, record) if is_tagged(record) else ():
        if maker.name.endswith("_"):
            yield Respelling(record, "", maker.name.rstrip("_"), maker.name)
