"""Changes that break nothing."""

from bindsmith.diff.rules.rule import Bump, Rule, define


def _rule(id_: str, summary: str, advice: str, bump: Bump = "minor") -> Rule:
    return define(Rule(id_, "compatible", summary, advice, bump))


ITEM_ADDED = _rule(
    "item-added",
    "There is a new item, instruction or kind of operand.",
    "Programs that use it need the new version.",
)
MEMBER_ADDED = _rule(
    "member-added",
    "There is a new enumerator, union member, alias of an opcode, bit-field in "
    "spare bits, value of a machine's operand, or kernel or form of an operator.",
    "Enums are open, so a program that meets the new value goes on. A method counts "
    "here only if its interface has a new IID.",
)
STRUCT_EXTENDED = _rule(
    "struct-extended",
    "An `extensible` struct has new fields at its end.",
    "Nothing holds it by value or in an array, and programs start from its defaults. "
    "The library must still read no more of it than an older program has.",
)
TARGET_ADDED = _rule(
    "target-added",
    "The API exists on another target.",
    "There is nothing to compare it with there.",
)
DEPRECATED = _rule(
    "deprecated",
    "An item or a member is deprecated.",
    "Programs that use it get a warning.",
)
RENAMED_WITH_ALIAS = _rule(
    "renamed-with-alias",
    "A type has another name, and the old one resolves.",
    "Programs may use either name. An alias does not stand in for the constructor of a "
    "handle, that of an enum unless it is a `synonym`, an interface's helpers or a header's tag: those are `item-renamed`.",
)
OPAQUE_DEFINED = _rule(
    "opaque-defined",
    "An opaque type has a definition.",
    "From now on its layout is part of the ABI.",
)
COUNT_MOVED = _rule(
    "count-moved",
    "A closing enumerator named like `_COUNT`, `_MAX` or `_LAST` followed its enum.",
    "In both versions it must equal or come right after the highest other value, or "
    "be the number of the others. An array that it sizes is reported by itself. Among "
    "constants, as an enum with no name gives, related new constants must fill the "
    "step. Its name must speak of the list as a whole, as `COLOUR_COUNT` does in `Colour`. "
    "Names are all there is to go by, so check that nobody passes this one.",
)
REVISION_CHANGED = _rule(
    "revision-changed",
    "A constant with `revision` has another value.",
    "It says which version programs were built against, so it is meant to change.",
    "patch",
)
TYPE_RESPELLED = _rule(
    "type-respelled",
    "A type is written differently, and every use still fits.",
    "An alias came or went, or a function's `const` changed in the caller's favour.",
    "patch",
)
ANNOTATION_CHANGED = _rule(
    "annotation-changed",
    "A fact changed that leaves layouts, signatures and names alone.",
    "Such as a field's length that is now stated, or the capabilities that enable an "
    "instruction. It may still ask for other behaviour of callers: read it.",
    "patch",
)
DOC_CHANGED = _rule(
    "doc-changed",
    "Documentation changed.",
    "Nothing else did.",
    "patch",
)
