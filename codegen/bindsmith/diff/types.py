"""Judging how compatible a new type is with the old type that it replaces."""

from collections.abc import Callable
from enum import IntEnum
from typing import Literal

from bindsmith.diff.context import DiffContext
from bindsmith.diff.members import members_of_record
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.rules.rule import Rule
from bindsmith.diff.side import Side
from bindsmith.diff.words import code
from bindsmith.model.items import (
    Alias,
    Callback,
    Enum,
    Handle,
    Interface,
    Node,
    Opaque,
    Record,
    TypeItem,
)
from bindsmith.model.targets import Target
from bindsmith.model.types import (
    FLOATS,
    INTEGERS,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Qualifiers,
    Type,
    Vector,
    combined,
    element_of,
    spell_qualified,
)
from bindsmith.passes.conventions import effective_convention
from bindsmith.passes.layout import is_fixed_width, is_signed, primitive_extent

#: The direction in which a value is passed, as the caller sees it.
Flow = Literal["in", "out", "both"]
Lookup = Callable[[Named], TypeItem]
#: An old and a new type, and whether they are behind a pointer.
Couple = tuple[Type, Type, bool]
#: The qualifiers of an old and a new value, besides those of their types.
Qualified = tuple[Qualifiers, Qualifiers]

_PLAIN: Qualified = ((), ())
_WORDS = (Primitive("isize"), Primitive("usize"))


class Relation(IntEnum):
    """How two types differ, from harmless to worst.

    `SAME` means that both name the same item. A change inside that item has its own
    report.
    """

    SAME = 0
    RESPELLED = 1
    CONST = 2
    SIGN = 3
    REPLACED = 4
    BROKEN = 5


_RULES = {
    Relation.RESPELLED: compatible.TYPE_RESPELLED,
    Relation.CONST: source.CONST_CHANGED,
    Relation.SIGN: source.SIGNEDNESS_CHANGED,
    Relation.REPLACED: source.TYPE_REPLACED,
}


def note_type(
    context: DiffContext,
    relation: Relation,
    types: tuple[Type, Type],
    at: Node,
    member: str,
    broken: Rule = abi.TYPE_CHANGED,
    what: str = "type",
    detail: str = "",
    qualifiers: Qualified = _PLAIN,
) -> None:
    if relation is not Relation.SAME:
        old, new = map(spell_qualified, types, qualifiers)
        text = f"changes {what} from {code(old)} to {code(new)}"
        if old == new:
            text = f"changes {what} to another {code(new)}"
        context.note(_RULES.get(relation, broken), at, member, text, detail)


def relate(
    context: DiffContext,
    old: Type,
    new: Type,
    flow: Flow = "both",
    qualifiers: Qualified = _PLAIN,
) -> Relation:
    """Compare two types to any depth.

    It uses a stack, because a chain of types can be very long.
    """
    worst = Relation.SAME
    if type(old) is Primitive and old == new and qualifiers[0] == qualifiers[1]:
        return worst
    pending: list[tuple[Couple, Qualified]] = [((old, new, False), qualifiers)]
    entered: set[tuple[int, int]] = set()
    while pending:
        (before, after, pointed_at), own = pending.pop()
        old_items, old_end = _unalias(before, context.old_item)
        new_items, new_end = _unalias(after, context.new_item)
        have_met = bool(
            old_items and new_items and _meet(context, old_items, new_items)
        )
        is_same = have_met and (
            old_items[0].name == new_items[0].name
            or context.pairing.continues(old_items[0], new_items[0])
        )
        if not is_same and (old_items or new_items):
            own = _with_added(own[0], old_items), _with_added(own[1], new_items)
        if own[0] != own[1]:
            worst = max(worst, _requalified(*own, new_end))
        if have_met:
            worst = max(worst, Relation.SAME if is_same else Relation.RESPELLED)
            continue
        if before is not old_end or after is not new_end:
            worst = max(worst, Relation.RESPELLED)
        if isinstance(old_end, Pointer) and isinstance(new_end, Pointer):
            if old_end.const != new_end.const:
                favours = not pointed_at and flow == ("in" if new_end.const else "out")
                worst = max(worst, Relation.RESPELLED if favours else Relation.CONST)
            pointees = old_end.target, new_end.target, True
            pending.append((pointees, (old_end.qualifiers, new_end.qualifiers)))
            continue
        old_thing = old_items[-1] if isinstance(old_end, Named) else old_end
        new_thing = new_items[-1] if isinstance(new_end, Named) else new_end
        relation, more = _step(context, old_thing, new_thing, pointed_at, entered)
        if relation is Relation.BROKEN:
            return relation
        worst = max(worst, relation)
        pending += [(couple, _PLAIN) for couple in more]
    context.interchangeable |= entered
    return worst


def relate_definitions(context: DiffContext, old: TypeItem, new: TypeItem) -> Relation:
    """Compare two definitions of one name that are of different kinds.

    `relate` would go by the name, and call them the same.
    """
    if isinstance(old, Opaque) or isinstance(new, Opaque):
        return _step(context, old, new, True, set())[0]
    types = [
        item.type if isinstance(item, Alias | Enum | Handle) else _inside(item)
        for item in (old, new)
    ]
    is_whole = not any(isinstance(item, Alias | Enum | Handle) for item in (old, new))
    own = getattr(old, "qualifiers", ()), getattr(new, "qualifiers", ())
    return (
        Relation.BROKEN
        if is_whole
        else relate(context, types[0], types[1], qualifiers=own)
    )


def _unalias(type_: Type, lookup: Lookup) -> tuple[list[TypeItem], Type]:
    """Follow aliases. Return the items that were passed, and the type at the end."""
    items: list[TypeItem] = []
    while isinstance(type_, Named):
        items.append(item := lookup(type_))
        if not isinstance(item, Alias):
            break
        type_ = item.type
    return items, type_


def _with_added(own: Qualifiers, items: list[TypeItem]) -> Qualifiers:
    added = [i.qualifiers for i in items if isinstance(i, Alias) and i.qualifiers]
    return combined(own, *added) if added else own


def _requalified(old: Qualifiers, new: Qualifiers, type_: Type) -> Relation:
    """Judge a change of `volatile` or `atomic`.

    Adding either is a break, because built programs still make plain accesses. They
    never access `void`, so there it is only a spelling.
    """
    if type_ == VOID:
        return Relation.RESPELLED
    return Relation.BROKEN if set(new) - set(old) else Relation.REPLACED


def _meet(context: DiffContext, old: list[TypeItem], new: list[TypeItem]) -> bool:
    """Whether two chains of aliases pass through the same type, or through a type and
    its successor.
    """
    successors = {context.pairing.pairs.get((True, i.module, i.name)) for i in old}
    return old[-1] is new[-1] or any(
        (True, i.module, i.name) in successors for i in new
    )


def _step(
    context: DiffContext,
    old: Type | TypeItem,
    new: Type | TypeItem,
    pointed_at: bool,
    entered: set[tuple[int, int]],
) -> tuple[Relation, list[Couple]]:
    """Compare one level of two types that are not aliases.

    Also return the parts that are left to compare.
    """
    if isinstance(old, Primitive | Vector) and old == new:
        return Relation.SAME, []
    # An alias may name `void` or an opaque type, and is then used only through a pointer.
    unsized = [t == VOID or isinstance(t, Opaque) for t in (old, new)]
    if any(unsized) if pointed_at else all(unsized):
        is_deeper = _is_address(old, context.old, context) or _is_address(
            new, context.new, context
        )
        return Relation.BROKEN if is_deeper else Relation.REPLACED, []
    if isinstance(old, Enum | Handle) or isinstance(new, Enum | Handle):
        return Relation.REPLACED, [(_inside(old), _inside(new), pointed_at)]
    if isinstance(old, Array) and isinstance(new, Array) and old.length == new.length:
        return Relation.SAME, [(old.element, new.element, False)]
    if isinstance(old, Array) or isinstance(new, Array):
        if not _same_count(old, new, pointed_at):
            return Relation.BROKEN, []
        ends = element_of(_inside(old)), element_of(_inside(new))
        return Relation.REPLACED, [(*ends, False)]
    if isinstance(old, Primitive) and isinstance(new, Primitive):
        is_fixed = is_fixed_width(old.name) and is_fixed_width(new.name)
        # Using `target` would repeat the item's comparison on every target.
        target = context.on if is_fixed else context.target
        return _primitives(old.name, new.name, target), []
    if isinstance(old, Record | Callback) and type(old) is type(new):
        assert isinstance(new, Record | Callback)
        both = id(old), id(new)
        unnamed = all(isinstance(t, Record) and t.nested for t in (old, new))
        relation = Relation.RESPELLED if unnamed else Relation.REPLACED
        context.varies = True
        if both in entered or both in context.interchangeable:
            return relation, []
        entered.add(both)
        parts = _parts(context, old, new)
        return (Relation.BROKEN, []) if parts is None else (relation, parts)
    if isinstance(old, Interface) and isinstance(new, Interface):
        fits = bool(old.iid) and old.iid == new.iid
    elif any(isinstance(t, Callback) for t in (old, new)):
        # A function pointer can be swapped only with an untyped pointer or a
        # pointer-sized integer.
        fits = any(
            t in (*_WORDS, Pointer(VOID), Pointer(VOID, True)) for t in (old, new)
        )
    else:
        fits = all(t in _WORDS or isinstance(t, Pointer) for t in (old, new))
    return Relation.REPLACED if fits else Relation.BROKEN, []


def _is_address(thing: Type | TypeItem, side: Side, context: DiffContext) -> bool:
    """Whether a type is represented as a pointer. `void` and opaque types are not."""
    if isinstance(thing, Opaque | Primitive):
        return False
    type_ = element_of(_inside(thing))
    target = context.on if side.index.is_uniform(type_) else context.target
    end = side.index.underlying(type_, target)
    return type(end) is Pointer or type(side.index.item_behind(end)) is Callback


def _inside(thing: Type | TypeItem) -> Type:
    if isinstance(thing, Enum | Handle):
        return thing.type
    return Named(thing.name, thing.module) if isinstance(thing, Node) else thing


def _same_count(old: object, new: object, pointed_at: bool) -> bool:
    if pointed_at and not (isinstance(old, Array) and isinstance(new, Array)):
        return True
    counts = [1, 1]
    for side, type_ in enumerate((old, new)):
        while isinstance(type_, Array):
            counts[side] *= type_.length or 0
            type_ = type_.element
    return counts[0] == counts[1]


def _primitives(old: str, new: str, target: Target) -> Relation:
    integers = (*INTEGERS, "hresult", "bool")
    family = next((f for f in (integers, FLOATS) if old in f and new in f), None)
    if not family or primitive_extent(old, target) != primitive_extent(new, target):
        return Relation.BROKEN
    if "bool" in (old, new):
        # Any byte is a valid integer, but only 0 and 1 are valid bools.
        return Relation.BROKEN if new == "bool" else Relation.REPLACED
    twins = old[1:] == new[1:] or {old, new} == {"long", "ulong"}
    differ = family is integers and is_signed(old, target) != is_signed(new, target)
    return Relation.SIGN if twins and differ else Relation.REPLACED


def _parts(context: DiffContext, old: TypeItem, new: TypeItem) -> list[Couple] | None:
    """Pair up the parts of two records or callbacks. Return None if they do not line up."""
    target = context.target
    if isinstance(old, Callback) and isinstance(new, Callback):
        shapes = {
            (len(c.params), c.variadic, effective_convention(c.convention, target))
            for c in (old, new)
        }
        if len(shapes) > 1:
            return None
        params = zip(old.params, new.params, strict=True)
        return [(old.returns, new.returns, False)] + [
            (one.type, other.type, False) for one, other in params
        ]
    assert isinstance(old, Record) and isinstance(new, Record)
    before = context.old.model.layout_of(old, target)
    after = context.new.model.layout_of(new, target)
    olds = members_of_record(old, context.old, target)
    news = members_of_record(new, context.new, target)
    places = [[(m.offset, m.field.bits) for m in members] for members in (olds, news)]
    if (before.size, before.align, places[0]) != (after.size, after.align, places[1]):
        return None
    return [
        (o.field.type, n.field.type, False) for o, n in zip(olds, news, strict=True)
    ]
