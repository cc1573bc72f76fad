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
    "An item has a new member. That can be an enumerator, a union member, an alias of "
    "an opcode, a bit-field in spare bits, a value of a machine's operand, or a "
    "kernel or form of an operator.",
    "Enums are open, so a program that meets a new value keeps working. A new method "
    "counts here only if its interface has a new IID.",
)
STRUCT_EXTENDED = _rule(
    "struct-extended",
    "An `extensible` struct has new fields at its end.",
    "Nothing holds the struct by value or in an array, and programs start from its "
    "defaults. The library must still not read past the size that an older program "
    "passes.",
)
TARGET_ADDED = _rule(
    "target-added",
    "The API exists on a new target.",
    "There is no old version to compare with on that target.",
)
DEPRECATED = _rule(
    "deprecated",
    "An item or a member is deprecated.",
    "Programs that use it get a warning.",
)
RENAMED_WITH_ALIAS = _rule(
    "renamed-with-alias",
    "A type was renamed, and the old name stays as an alias.",
    "Programs may use either name. The rule is `item-renamed` if the type has names "
    "that an alias does not replace: a handle's constructor, an enum's constructor "
    "unless the alias is a `synonym`, an interface's helpers, or a header's tag.",
)
OPAQUE_DEFINED = _rule(
    "opaque-defined",
    "An opaque type now has a definition.",
    "From now on its layout is part of the ABI.",
)
COUNT_MOVED = _rule(
    "count-moved",
    "An end marker, with a name like `_COUNT`, `_MAX` or `_LAST`, moved with the end "
    "of its enum.",
    "Its name must refer to the whole enum, as `COLOUR_COUNT` does in `Colour`. In "
    "both versions, it must equal or directly follow the highest other value, or be "
    "the number of the other values. An unnamed enum gives constants, and there "
    "related new constants must fill the gap. An array that the marker sizes is "
    "reported separately. A name can mislead, so check that programs do not pass this "
    "value.",
)
REVISION_CHANGED = _rule(
    "revision-changed",
    "The value of a constant with `revision` changed.",
    "It says which version programs were built against, so it is meant to change.",
    "patch",
)
TYPE_RESPELLED = _rule(
    "type-respelled",
    "A type is written differently, but every use still compiles.",
    "An alias was added or removed, or a function's `const` changed in the caller's "
    "favour.",
    "patch",
)
ANNOTATION_CHANGED = _rule(
    "annotation-changed",
    "An annotation changed, but layouts, signatures and names are the same.",
    "For example, a field's length is now stated, or other capabilities enable an "
    "instruction. Read the change, because callers may still have to behave "
    "differently.",
    "patch",
)
DOC_CHANGED = _rule(
    "doc-changed",
    "Documentation changed.",
    "Programs are unaffected.",
    "patch",
)
