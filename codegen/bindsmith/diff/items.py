"""Comparing two definitions of an item, or noting one that has no counterpart."""

from collections.abc import Callable
from typing import Any

from bindsmith.diff.contracts import (
    compare_destructors,
    compare_failures,
    compare_handles_given,
    handle_behind,
)
from bindsmith.diff.errors import compare_errors
from bindsmith.diff.instructions import compare_sets
from bindsmith.diff.interfaces import compare_interfaces
from bindsmith.diff.objects import OBJECT_KEYS, compare_objects
from bindsmith.diff.operators import compare_operator_sets
from bindsmith.diff.records import compare_records
from bindsmith.diff.routines import compare_routines
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.scene import Scene, annotations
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
from bindsmith.model.operators import OperatorSet
from bindsmith.model.types import Array, Named
from bindsmith.passes.tags import is_tagged


def compare_items(scene: Scene, old: Item, new: Item) -> None:
    if type(old) is not type(new):
        _compare_kinds(scene, old, new)
    elif compare := _COMPARISONS.get(type(old)):
        compare(scene, old, new)
    else:
        scene.remaining(old, new, "")
    compare_names(scene, old, new)


def compare_names(scene: Scene, old: Item, new: Item) -> None:
    is_moved = (
        old.module != new.module and scene.old.has_modules and scene.new.has_modules
    )
    is_moved |= new.name in scene.new.strays
    if old.name == new.name and not is_moved:
        return
    module = scene.new.strays.get(new.name, new.module)
    place = f"moves to {code(module) if module else 'the root'}"
    text = f"is renamed to {code(new.name)}" if old.name != new.name else place
    if old.name != new.name and is_moved:
        text += f", and {place}"
    if key_of(old) in scene.pairing.aliased:
        languages = _lost_behind_an_alias(old, new)
        rule = source.ITEM_RENAMED if languages else compatible.RENAMED_WITH_ALIAS
        scene.note(rule, new, "", f"{text}, and stays as an alias", "", languages)
    elif old.name == new.name:
        scene.note(source.ITEM_MOVED, new, "", text)
    elif not any(finding.rule is abi.SYMBOL_RENAMED for finding in scene.findings):
        scene.note(source.ITEM_RENAMED, new, "", text)


def _lost_behind_an_alias(old: Item, new: Item) -> tuple[str, ...]:
    """The languages in which a type brings names that an alias of it does not."""
    if isinstance(old, Interface) or (isinstance(old, Record) and is_tagged(old)):
        return ("rust", "c")
    if isinstance(old, Enum | Handle):
        return source.STATIC
    has_tag = old.c_spelling.startswith(("struct ", "union "))
    return ("c",) if has_tag and old.name != new.name else ()


def _compare_kinds(scene: Scene, old: Item, new: Item) -> None:
    rule = source.KIND_CHANGED
    if isinstance(old, Opaque) and isinstance(new, Record):
        rule = compatible.OPAQUE_DEFINED
    elif isinstance(old, TypeItem) and isinstance(new, TypeItem):
        if relate_definitions(scene, old, new) is Relation.BROKEN:
            rule = abi.TYPE_CHANGED
    elif symbol := symbol_of(old):
        if symbol == symbol_of(new):
            rule = abi.SYMBOL_KIND_CHANGED
        elif not is_still_exported(scene, old):
            rule = abi.SYMBOL_REMOVED
    elif not isinstance(old, Constant | Function):
        rule = abi.UNCLASSIFIED
    scene.note(rule, new, "", f"becomes {a(kind_of(new))}")
    if isinstance(old, TypeItem) and isinstance(new, TypeItem):
        before, after = _destructor(old, scene.old, scene), _destructor(
            new, scene.new, scene
        )
        compare_destructors(scene, before, after, new)
    if isinstance(old, Enum):
        _follow_members(scene, old)


def _destructor(item: TypeItem, side: Side, scene: Scene) -> str:
    handle = handle_behind(Named(item.name, item.module), side, scene)
    return handle.free if handle else ""


def note_removed(scene: Scene, old: Item) -> None:
    if isinstance(old, Constant) and follow_enumerator(scene, old, old):
        return
    rule, text = source.ITEM_REMOVED, "is removed"
    if reason := scene.new.skipped.get(old.name):
        rule, text = abi.UNCLASSIFIED, f"can no longer be read: {code(reason)}"
    elif symbol_of(old):
        rule = rule if is_still_exported(scene, old) else abi.SYMBOL_REMOVED
    elif isinstance(old, Interface) and old.iid and old.iid not in scene.new.iids:
        rule = abi.INTERFACE_REMOVED
    elif isinstance(old, InstructionSet):
        rule = abi.OPCODE_REMOVED
    elif isinstance(old, OperatorSet):
        rule = abi.KERNEL_REMOVED
    elif type(old) not in _COMPARISONS:
        rule = abi.UNCLASSIFIED
    scene.note(rule, None, "", text)
    if isinstance(old, Enum):
        _follow_members(scene, old)


def _follow_members(scene: Scene, old: Enum) -> None:
    """Of an enum that is gone, only the values that live on with a change are news."""
    start = len(scene.findings)
    for member in old.members:
        follow_enumerator(scene, old, member)
    scene.findings[start:] = [
        f for f in scene.findings[start:] if f.rule.level == "abi"
    ]


def note_added(scene: Scene, new: Item) -> None:
    if not (isinstance(new, Constant) and came_from_an_enum(scene, new)):
        scene.note(compatible.ITEM_ADDED, new, "", "is added")


def _compare_aliases(scene: Scene, old: Alias, new: Alias) -> None:
    types, qualifiers = (old.type, new.type), (old.qualifiers, new.qualifiers)
    relation = relate(scene, *types, qualifiers=qualifiers)
    note_type(scene, relation, types, new, "", qualifiers=qualifiers)
    handles = handle_behind(old.type, scene.old, scene), handle_behind(
        new.type, scene.new, scene
    )
    compare_handles_given(scene, *handles, new, "")
    scene.remaining(old, new, "", "type", "qualifiers", rules=annotations("c_name"))


def _compare_handles(scene: Scene, old: Handle, new: Handle) -> None:
    note_type(scene, relate(scene, old.type, new.type), (old.type, new.type), new, "")
    judged, rules = ["type"], annotations("free", "invalid", "usable_as")
    if compare_destructors(scene, old.free, new.free, new):
        judged.append("free")
    if compare_failures(scene, (old.type, new.type), (old.invalid, new.invalid), new):
        judged.append("invalid")
    if old.invalid and not new.invalid:
        rules["invalid"] = source.GUARANTEE_REMOVED
    if old.usable_as:
        rules["usable_as"] = source.GUARANTEE_REMOVED
        if (
            new.usable_as
            and relate(scene, old.usable_as, new.usable_as) is Relation.SAME
        ):
            judged.append("usable_as")
    compare_objects(scene, old, new)
    scene.remaining(old, new, "", *judged, *OBJECT_KEYS, rules=rules)


def _compare_functions(scene: Scene, old: Function, new: Function) -> None:
    compare_routines(scene, old, new)
    compare_symbols(scene, old, new)


def _compare_variables(scene: Scene, old: Variable, new: Variable) -> None:
    before, after = old.type, new.type
    own = old.qualifiers, new.qualifiers
    if isinstance(before, Array) and isinstance(after, Array) and before.length is None:
        # Built programs never knew its length.
        least = Relation.SAME if after.length is None else Relation.RESPELLED
        relation = max(
            least, relate(scene, before.element, after.element, qualifiers=own)
        )
    else:
        relation = relate(scene, before, after, qualifiers=own)
    note_type(scene, relation, (before, after), new, "", qualifiers=own)
    compare_symbols(scene, old, new)
    const = abi.SYMBOL_KIND_CHANGED if new.const else compatible.TYPE_RESPELLED
    rules = {"const": const, "thread_local": abi.SYMBOL_KIND_CHANGED}
    scene.remaining(
        old, new, "", "type", "qualifiers", "symbol", "library", "exported", rules=rules
    )


_COMPARISONS: dict[type, Callable[[Scene, Any, Any], None]] = {
    Alias: _compare_aliases,
    Callback: compare_routines,
    Constant: compare_constants,
    DeviceFunction: compare_routines,
    Enum: compare_enums,
    Function: _compare_functions,
    Handle: _compare_handles,
    InstructionSet: compare_sets,
    Interface: compare_interfaces,
    Opaque: lambda scene, old, new: scene.remaining(old, new, ""),
    OperatorSet: compare_operator_sets,
    Record: compare_records,
    StatusError: compare_errors,
    Variable: _compare_variables,
}
