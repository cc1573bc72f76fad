"""Results that the user owns: handles that close themselves, and text that is copied."""

from bindsmith.backends.rust.borrows import optional, text_type
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.model.items import Function, Record
from bindsmith.model.targets import Targets
from bindsmith.model.types import Pointer, Type
from bindsmith.passes.calls import Call, Encoding, never_closed, takes_address


def handed_over(
    unit: Unit,
    value: str,
    type_: Type,
    encoding: Encoding | None,
    free: Function | None,
    targets: Targets,
    same_as: str = "",
) -> tuple[str, str]:
    """The type and the expression that the user gets for the local `value`.

    `same_as` is the argument that it may equal, in which case it is not closed.
    """
    spelled, owner = unit.spell(type_), ""
    if free:
        owner = unit.spell.runtime("Owned")
        drop = _destructor(unit, value, type_, free, targets)
        if same_as:
            is_same = f"{value} == {same_as}"
            if type(unit.index.unalias(type_)) is Pointer:
                is_same = f"::core::ptr::eq({value}, {same_as})"
            drop = f"if {is_same} {{ |_| () }} else {{ {drop} }}"
        value = f"{owner}::new({value}, {drop})"
    if encoding:
        text = text_type(unit, encoding)
        return (
            optional(unit, text.replace("::<", "<")),
            f"{text}::from_ptr({value}.cast())",
        )
    return f"{owner}<{spelled}>" if owner else spelled, value


def blank(unit: Unit, type_: Type, targets: Targets) -> str:
    """What a result holds before the call, so that nothing is closed if it stays so."""
    item = unit.index.item_behind(type_)
    if type(item) is Record and id(item) in unit.crate.package.records_with_defaults:
        return "::core::default::Default::default()"
    first = never_closed(type_, unit.index)[0]
    return literal(unit, type_, first, targets[0]) if first else "::core::mem::zeroed()"


def _destructor(
    unit: Unit, name: str, type_: Type, free: Function, targets: Targets
) -> str:
    """A closure that gives any valid value to `free`."""
    index, target = unit.index, targets[0]
    taken = free.params[0].type
    inner = name + ".0" * len(newtypes(unit, type_, target))
    given = pattern = name
    if takes_address(type_, free, index):
        given, pattern = f"(&raw mut {name}).cast()", f"mut {name}"
    elif index.unalias(taken) != index.unalias(type_):
        same = index.underlying(taken) == index.underlying(type_)
        given = inner if same else f"{inner} as _"
        for constructor in reversed(newtypes(unit, taken, target)):
            given = f"{constructor}({given})"
    spared = [literal(unit, type_, each, target) for each in never_closed(type_, index)]
    test = f"![{', '.join(spared)}].contains(&{name})"
    return f"|{pattern}| if {test} {{ {unit.spell.raw(free)}({given}); }}"


def trusts_callee(call: Call) -> bool:
    """Whether a wrapper reads, frees or counts on an address that the callee gives."""
    if call.return_encoding or call.return_free:
        return True
    for a in call.arguments:
        if (a.free or a.param.borrowed) and a.role in ("result", "request"):
            return True
    return False
