"""Comparing two interfaces."""

from operator import attrgetter

from bindsmith.diff.context import DiffContext
from bindsmith.diff.facts import same
from bindsmith.diff.routines import compare_routines, has_same_signature
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.side import Side
from bindsmith.diff.words import code, listed
from bindsmith.diff.wrappers import compare_traits
from bindsmith.model.items import Interface, Method

#: Methods by slot.
Slots = dict[int, Method]


def compare_interfaces(context: DiffContext, old: Interface, new: Interface) -> None:
    if old.iid != new.iid:
        before, after = (code(iid) if iid else "none" for iid in (old.iid, new.iid))
        rule = abi.IID_CHANGED if old.iid else compatible.ANNOTATION_CHANGED
        context.note(rule, new, "", f"changes its IID from {before} to {after}")
    agile = source.GUARANTEE_REMOVED if old.agile else compatible.ANNOTATION_CHANGED
    shared = (
        source.GUARANTEE_REMOVED if new.shared_iid else compatible.ANNOTATION_CHANGED
    )
    rules = {"agile": agile, "shared_iid": shared}
    context.remaining(old, new, "", "iid", "base", "methods", rules=rules)
    bases = _base(old, context.old, context), _base(new, context.new, context)
    if bases[0] and bases[1]:
        same_base = context.pairing.continues(bases[0], bases[1])
    else:
        same_base = bases[0] is bases[1]
    names = [[method.name for method in side.methods] for side in (old, new)]
    if same_base and names[0] == names[1] and len(set(names[0])) == len(names[0]):
        # If the base grew, that is reported on the base.
        for before_method, after_method in zip(old.methods, new.methods, strict=True):
            _compare_methods(context, before_method, after_method, (old, new))
    else:
        _compare_vtables(context, old, new, same_base)
    if all(finding.rule.level == "compatible" for finding in context.findings):
        compare_traits(context, old, new)


def _base(interface: Interface, side: Side, context: DiffContext) -> Interface | None:
    if not interface.base:
        return None
    target = context.on if side.index.is_uniform(interface.base) else context.target
    base = side.index.item_behind(interface.base, target)
    return base if isinstance(base, Interface) else None


def _compare_methods(
    context: DiffContext, old: Method, new: Method, owners: tuple[Interface, Interface]
) -> None:
    is_suspect = context.pairing.shuffled or id(old) in context.to_recheck
    if is_suspect or not same(old, new, context.pairing.ambiguous):
        compare_routines(context, old, new, old.name, owners)


def _compare_vtables(
    context: DiffContext, old: Interface, new: Interface, same_base: bool
) -> None:
    olds = dict(
        enumerate(method for _, method in context.old.index.vtable(old, context.target))
    )
    news = dict(
        enumerate(method for _, method in context.new.index.vtable(new, context.target))
    )
    old_start, new_start = len(olds) - len(old.methods), len(news) - len(new.methods)
    if not same_base:
        kept = [news.get(slot) and news[slot].name for slot in range(old_start)]
        is_broken = kept != [olds[slot].name for slot in range(old_start)]
        before, after = (code(i.base) if i.base else "none" for i in (old, new))
        text = f"changes its base from {before} to {after}"
        context.note(
            abi.BASE_CHANGED if is_broken else source.TYPE_REPLACED, new, "", text
        )
        if is_broken:
            same_base = True
    # A change inside a base that both versions share is reported on that base.
    first, shift = (old_start, new_start - old_start) if same_base else (0, 0)
    pairs = _pair_slots(olds, news)
    taken = set(pairs.values())
    removed, moved = [], []
    for slot, method in list(olds.items())[first:]:
        heir = news.get(slot + shift)
        is_free = slot not in pairs and slot + shift not in taken
        if is_free and heir and has_same_signature(context, method, heir):
            text = f"is renamed to {code(heir.name)}"
            context.note(source.METHOD_RENAMED, heir, method.name, text)
            pairs[slot] = slot + shift
            taken.add(slot + shift)
        if slot not in pairs:
            removed.append(method.name)
            continue
        if pairs[slot] not in (slot, slot + shift):
            moved.append(f"{code(method.name)} from slot {slot} to {pairs[slot]}")
        _compare_methods(context, method, news[pairs[slot]], (old, new))
    own = range(first + shift, len(news))
    added = [news[slot].name for slot in own if slot not in taken]
    _note_slots(context, old, new, removed, added, moved)
    new_slots = [pairs[slot] for slot in sorted(pairs) if slot >= first]
    if removed and new_slots != sorted(new_slots):
        context.note(abi.SLOT_MOVED, new, "", "reorders its methods")


def _pair_slots(olds: Slots, news: Slots) -> dict[int, int]:
    """Map each old slot to its new slot.

    Overloads are matched by their parameters, then by their order.
    """
    pairs: dict[int, int] = {}
    for key in (_overload, attrgetter("name")):
        taken = set(pairs.values())
        free: dict[object, list[int]] = {}
        for slot in sorted(news.keys() - taken, reverse=True):
            free.setdefault(key(news[slot]), []).append(slot)
        for slot, method in olds.items():
            if slot not in pairs and (slots := free.get(key(method))):
                pairs[slot] = slots.pop()
    return pairs


def _overload(method: Method) -> object:
    return method.name, *(str(param.type) for param in method.params)


def _note_slots(
    context: DiffContext,
    old: Interface,
    new: Interface,
    removed: list[str],
    added: list[str],
    moved: list[str],
) -> None:
    edits = [
        f"{verb} {listed(names)}"
        for verb, names in (("gains", added), ("loses", removed))
        if names
    ]
    text = " and ".join(edits) or "reorders its methods"
    detail = "".join(moved[:1]) + (
        f" and {len(moved) - 1} more moved" if moved[1:] else ""
    )
    if removed or moved:
        rule = abi.METHOD_REMOVED if removed else abi.SLOT_MOVED
        context.note(rule, new, "", text, detail)
    # If an insertion moved methods, the move already reports it. A removal does not.
    if added and (removed or not moved):
        text = f"gains {listed(added)}"
        if old.iid == new.iid or not old.iid:
            under = "under the same IID" if old.iid else "and has no IID to tell by"
            context.note(abi.INTERFACE_EXTENDED, new, "", f"{text}, {under}")
        else:
            context.note(compatible.MEMBER_ADDED, new, "", text)
