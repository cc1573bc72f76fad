"""Comparing two definitions of an item, or noting one that has no counterpart."""

from collections.abc import Callable
from typing import Any

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.contracts import (
    compare_destructors,
    compare_failures,
    compare_handles_given,
    handle_behind,
)
from bindsmith.diff.errors import compare_errors
from bindsmith.diff.instructions import compare_sets
from bindsmith.diff.interfaces import compare_interfaces
from bindsmith.diff.machines import compare_machines
from bindsmith.diff.objects import OBJECT_KEYS, compare_objects
from bindsmith.diff.operators import compare_operator_sets
from bindsmith.diff.records import compare_records
from bindsmith.diff.routines import compare_routines
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.side import Side, key_of, symbol_of
from bindsmith.diff.symbols import compare_symbols, is_still_exported
from bindsmith.diff.types import Relation, note_type, relate, relate_definitions
from bindsmith.diff.values import (
    came_from_an_enum,
    compare_constants,
    compare_enums,
    follow_enumerator,
)
from bindsmith.diff.words import a, code, kind_of
from bindsmith.model.errors import StatusError
from bindsmith.model.instructions import InstructionSet
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    DeviceFunction,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Opaque,
    Record,
    TypeItem,
    Variable,
)
from bindsmith.model.machines import Machine
from bindsmith.model.operators import OperatorSet
from bindsmith.model.types import Array, Named
from bindsmith.passes.tags import is_tagged


def compare_items(context: DiffContext, old: Item, new: Item) -> None:
    if type(old) is not type(new):
        _compare_kinds(context, old, new)
    elif compare := _COMPARISONS.get(type(old)):
        compare(context, old, new)
    else:
        context.remaining(old, new, "")
    compare_names(context, old, new)


def compare_names(context: DiffContext, old: Item, new: Item) -> None:
    is_moved = (
        old.module != new.module and context.old.has_modules and context.new.has_modules
    )
    is_moved |= new.name in context.new.strays
    if old.name == new.name and not is_moved:
        return
    module = context.new.strays.get(new.name, new.module)
    place = f"moves to {code(module) if module else 'the root'}"
    text = f"is renamed to {code(new.name)}" if old.name != new.name else place
    if old.name != new.name and is_moved:
        text += f", and {place}"
    if key_of(old) in context.pairing.aliased:
        languages = (
            () if _stays_as_synonym(context, old) else _lost_behind_an_alias(old, new)
        )
        rule = source.ITEM_RENAMED if languages else compatible.RENAMED_WITH_ALIAS
        context.note(rule, new, "", f"{text}, and stays as an alias", "", languages)
    elif old.name == new.name:
        context.note(source.ITEM_MOVED, new, "", text)
    elif not any(finding.rule is abi.SYMBOL_RENAMED for finding in context.findings):
        context.note(source.ITEM_RENAMED, new, "", text)


def _stays_as_synonym(context: DiffContext, old: Item) -> bool:
    found = context.new.index.types.get(old.name, ())
    is_synonym = any(type(each) is Alias and each.synonym for each in found)
    return is_synonym and type(old) is Enum and not old.c_spelling.startswith("enum ")


def _lost_behind_an_alias(old: Item, new: Item) -> tuple[str, ...]:
    """The languages in which a type defines extra names, such as a constructor, that an
    alias lacks.
    """
    if isinstance(old, Interface) or (isinstance(old, Record) and is_tagged(old)):
        return ("rust", "c")
    if isinstance(old, Enum | Handle):
        return source.STATIC
    has_tag = old.c_spelling.startswith(("struct ", "union "))
    return ("c",) if has_tag and old.name != new.name else ()


def _compare_kinds(context: DiffContext, old: Item, new: Item) -> None:
    rule = source.KIND_CHANGED
    if isinstance(old, Opaque) and isinstance(new, Record):
        rule = compatible.OPAQUE_DEFINED
    elif isinstance(old, TypeItem) and isinstance(new, TypeItem):
        if relate_definitions(context, old, new) is Relation.BROKEN:
            rule = abi.TYPE_CHANGED
    elif symbol := symbol_of(old):
        if symbol == symbol_of(new):
            rule = abi.SYMBOL_KIND_CHANGED
        elif not is_still_exported(context, old):
            rule = abi.SYMBOL_REMOVED
    elif isinstance(old, InstructionSet | Machine):
        rule = abi.ENCODING_CHANGED
    elif not isinstance(old, Constant | Function):
        rule = abi.UNCLASSIFIED
    context.note(rule, new, "", f"becomes {a(kind_of(new))}")
    if isinstance(old, TypeItem) and isinstance(new, TypeItem):
        before, after = _destructor(old, context.old, context), _destructor(
            new, context.new, context
        )
        compare_destructors(context, before, after, new)
    if isinstance(old, Enum):
        _follow_members(context, old)


def _destructor(item: TypeItem, side: Side, context: DiffContext) -> str:
    handle = handle_behind(Named(item.name, item.module), side, context)
    return handle.free if handle else ""


def note_removed(context: DiffContext, old: Item) -> None:
    if isinstance(old, Constant) and follow_enumerator(context, old, old):
        return
    rule, text = source.ITEM_REMOVED, "is removed"
    if reason := context.new.skipped.get(old.name):
        rule, text = abi.UNCLASSIFIED, f"can no longer be read: {code(reason)}"
    elif symbol_of(old):
        rule = rule if is_still_exported(context, old) else abi.SYMBOL_REMOVED
    elif isinstance(old, Interface) and old.iid and old.iid not in context.new.iids:
        rule = abi.INTERFACE_REMOVED
    elif isinstance(old, InstructionSet | Machine):
        rule = abi.OPCODE_REMOVED
    elif isinstance(old, OperatorSet):
        rule = abi.KERNEL_REMOVED
    elif type(old) not in _COMPARISONS:
        rule = abi.UNCLASSIFIED
    context.note(rule, None, "", text)
    if isinstance(old, Enum):
        _follow_members(context, old)


def _follow_members(context: DiffContext, old: Enum) -> None:
    """Report the enumerators of a removed enum that still exist elsewhere with a
    different value.
    """
    start = len(context.findings)
    for member in old.members:
        follow_enumerator(context, old, member)
    context.findings[start:] = [
        f for f in context.findings[start:] if f.rule.level == "abi"
    ]


def note_added(context: DiffContext, new: Item) -> None:
    if not (isinstance(new, Constant) and came_from_an_enum(context, new)):
        context.note(compatible.ITEM_ADDED, new, "", "is added")


def _compare_aliases(context: DiffContext, old: Alias, new: Alias) -> None:
    types, qualifiers = (old.type, new.type), (old.qualifiers, new.qualifiers)
    relation = relate(context, *types, qualifiers=qualifiers)
    note_type(context, relation, types, new, "", qualifiers=qualifiers)
    handles = handle_behind(old.type, context.old, context), handle_behind(
        new.type, context.new, context
    )
    compare_handles_given(context, *handles, new, "")
    lost = source.GUARANTEE_REMOVED if old.synonym else compatible.ANNOTATION_CHANGED
    rules = annotations("c_name") | {"synonym": lost}
    context.remaining(old, new, "", "type", "qualifiers", rules=rules)


def _compare_handles(context: DiffContext, old: Handle, new: Handle) -> None:
    note_type(
        context, relate(context, old.type, new.type), (old.type, new.type), new, ""
    )
    judged, rules = ["type"], annotations("free", "invalid", "usable_as")
    if compare_destructors(context, old.free, new.free, new):
        judged.append("free")
    if compare_failures(context, (old.type, new.type), (old.invalid, new.invalid), new):
        judged.append("invalid")
    if old.invalid and not new.invalid:
        rules["invalid"] = source.GUARANTEE_REMOVED
    if old.usable_as:
        rules["usable_as"] = source.GUARANTEE_REMOVED
        if (
            new.usable_as
            and relate(context, old.usable_as, new.usable_as) is Relation.SAME
        ):
            judged.append("usable_as")
    compare_objects(context, old, new)
    context.remaining(old, new, "", *judged, *OBJECT_KEYS, rules=rules)


def _compare_functions(context: DiffContext, old: Function, new: Function) -> None:
    compare_routines(context, old, new)
    compare_symbols(context, old, new)


def _compare_variables(context: DiffContext, old: Variable, new: Variable) -> None:
    before, after = old.type, new.type
    own = old.qualifiers, new.qualifiers
    if isinstance(before, Array) and isinstance(after, Array) and before.length is None:
        # Built programs never knew its length.
        least = Relation.SAME if after.length is None else Relation.RESPELLED
        relation = max(
            least, relate(context, before.element, after.element, qualifiers=own)
        )
    else:
        relation = relate(context, before, after, qualifiers=own)
    note_type(context, relation, (before, after), new, "", qualifiers=own)
    compare_symbols(context, old, new)
    const = abi.SYMBOL_KIND_CHANGED if new.const else compatible.TYPE_RESPELLED
    rules = {"const": const, "thread_local": abi.SYMBOL_KIND_CHANGED}
    context.remaining(
        old, new, "", "type", "qualifiers", "symbol", "library", "exported", rules=rules
    )


_COMPARISONS: dict[type, Callable[[DiffContext, Any, Any], None]] = {
    Alias: _compare_aliases,
    Callback: compare_routines,
    Constant: compare_constants,
    DeviceFunction: compare_routines,
    Enum: compare_enums,
    Function: _compare_functions,
    Handle: _compare_handles,
    InstructionSet: compare_sets,
    Interface: compare_interfaces,
    Machine: compare_machines,
    Opaque: lambda context, old, new: context.remaining(old, new, ""),
    OperatorSet: compare_operator_sets,
    Record: compare_records,
    StatusError: compare_errors,
    Variable: _compare_variables,
}
