"""Changes after which built programs run on, but some no longer compile."""

from bindsmith.diff.rules.rule import LANGUAGES, Rule, define

#: Those that have modules, and wrappers around calls.
BEYOND_C = ("rust", "python", "haskell")
STATIC = ("rust", "c", "haskell")
WITH_MACHINES = ("rust", "c", "python")


def _rule(
    id_: str, summary: str, advice: str, languages: tuple[str, ...] = LANGUAGES
) -> Rule:
    return define(Rule(id_, "source", summary, advice, languages=languages))


ITEM_REMOVED = _rule(
    "item-removed",
    "A name is gone, and no symbol went with it.",
    "Programs that name it stop compiling. Deprecate it instead.",
)
ITEM_RENAMED = _rule(
    "item-renamed",
    "An item has another name.",
    "Programs that use the old one stop compiling. Keep it as an alias.",
)
ITEM_MOVED = _rule(
    "item-moved",
    "An item is in another module.",
    "Imports, Cargo features and includes of a single module's header name the old "
    "one. Leave an alias there.",
)
NAME_TAKEN = _rule(
    "name-taken",
    "A new name takes the place of an old one in some language.",
    "Programs that use the old spelling stop compiling, or reach the new item. The "
    "change gives both spellings. Choose another name, or `rename` it in an overlay.",
)
KIND_CHANGED = _rule(
    "kind-changed",
    "A name stands for another kind of item, with the same representation.",
    "An alias that becomes a handle, or a constant that becomes an enumerator, needs "
    "conversions. A record that becomes opaque has no fields.",
)
TYPE_REPLACED = _rule(
    "type-replaced",
    "A type gave way to another that is stored and passed the same way.",
    "Languages that check types want a cast. A constant counts here if it keeps its "
    "value.",
    STATIC,
)
SIGNEDNESS_CHANGED = _rule(
    "signedness-changed",
    "An integer keeps its size, and changes its sign.",
    "Values in both ranges mean what they did. If others occur, treat this as a break "
    "of built programs. For a bit-field it is `type-changed`.",
    ("rust", "haskell"),
)
CONST_CHANGED = _rule(
    "const-changed",
    "What a pointer points at gained or lost `const`, and callers must follow.",
    "Adding `const` to what a function takes, or dropping it from what it returns, is "
    "`type-respelled` instead. That does not hold for returned text, nor for methods and "
    "callbacks, which programs also write.",
    ("rust", "c", "python"),
)
FIELD_REMOVED = _rule(
    "field-removed",
    "A field is gone.",
    "Programs that name it stop compiling. If the layout changes with it, that is "
    "reported too, and can be waived only together with this.",
)
FIELD_RENAMED = _rule(
    "field-renamed",
    "A field has another name, in the same place.",
    "Programs that use the old one stop compiling. An anonymous union can hold both.",
)
FIELD_REGROUPED = _rule(
    "field-regrouped",
    "A field keeps its name and place, inside other anonymous members.",
    "C and Python reach it as before. Rust and Haskell spell out anonymous members, so "
    "its path there changes.",
    ("rust", "haskell"),
)
FIELD_ADDED = _rule(
    "field-added-in-padding",
    "A struct has a new field in what was padding.",
    "Expressions that list every field lack it. Built programs may leave anything in "
    "those bytes.",
    ("rust", "haskell"),
)
RESERVED_USED = _rule(
    "reserved-field-used",
    "A field named like `reserved`, `unused` or `padding` gave up room to others.",
    "The layout stays. Only programs that name the reserved field are affected.",
)
ENUMERATOR_REMOVED = _rule(
    "enumerator-removed",
    "An enumerator is gone.",
    "Programs that name it stop compiling. Built ones still pass its value, so do not "
    "reuse that.",
)
ENUMERATOR_RENAMED = _rule(
    "enumerator-renamed",
    "A value of an enum has another name.",
    "Programs that use the old one stop compiling. Keep both names.",
)
ENUMERATOR_MOVED = _rule(
    "enumerator-moved",
    "An enumerator belongs to another enum, or became or ceased to be `scoped`.",
    "Its value stays, and its type or its path does not.",
    BEYOND_C,
)
METHOD_RENAMED = _rule(
    "method-renamed",
    "A method has another name, in the same slot.",
    "Programs that call or implement it by name stop compiling.",
)
PARAMETER_RENAMED = _rule(
    "parameter-renamed",
    "A parameter has another name.",
    "Python programs that pass it by keyword fail.",
    ("python",),
)
WRAPPER_CHANGED = _rule(
    "wrapper-changed",
    "The native call stays, and its wrapper takes or returns something else.",
    "A parameter became or ceased to be a result, a slice, a string, an interface "
    "request or optional, or failure is told differently. Or a field "
    "is no longer filled in. Raw calls are unaffected.",
    ("rust", "python"),
)
INLINE_CHANGED = _rule(
    "inline-function-changed",
    "An inline function has another signature.",
    "Built programs have their own copy, so only a rebuild meets the change.",
)
MACRO_CHANGED = _rule(
    "macro-changed",
    "A macro that has no binding takes another number of arguments.",
    "C programs that use it from the library's own header stop compiling.",
    ("c",),
)
BODY_CHANGED = _rule(
    "body-changed",
    "A function with a body, such as a macro, computes something else.",
    "Built programs have their own copy. A rebuild may change what they do, so check "
    "the new body, and waive this if it means the same.",
)
GUARANTEE_REMOVED = _rule(
    "guarantee-removed",
    "A function may now return or is now unsafe, an interface is no longer agile, or a "
    "handle lost a use.",
    "Programs that relied on `noreturn`, `safe`, `agile`, `invalid`, `usable_as`, "
    "`add_ref`, `threads` or `flags` stop compiling.",
    ("rust",),
)
IMPLEMENTATION_CHANGED = _rule(
    "implementation-changed",
    "An interface asks something else of the programs that implement it.",
    "Its trait became or ceased to be `unsafe`, as a method gives an address that "
    "safe code may come to trust. Programs that only call it are unaffected.",
    ("rust",),
)
TARGET_REMOVED = _rule(
    "target-removed",
    "The API no longer exists on a target.",
    "Programs for that target cannot be built against it.",
)
PREFIX_CHANGED = _rule(
    "prefix-changed",
    "Generated names or Haskell modules start differently.",
    "Every import, or every name of an instruction, changes with the prefix.",
)
OPERAND_RESHAPED = _rule(
    "operand-reshaped",
    "Existing modules still decode, but an operand was renamed, retyped or made "
    "optional, or an optional one was appended.",
    "Generated types have a field for each operand.",
)
TEXT_CHANGED = _rule(
    "text-changed",
    "A machine's assembly text is spelled differently, and its bytes are the same.",
    "Old text may no longer assemble, and programs that read a disassembly see other "
    "words. Python takes an instruction's operands in the order of its text.",
    WITH_MACHINES,
)
OPERATOR_FORM_REMOVED = _rule(
    "operator-form-removed",
    "An operator's kernels stay, but a way of using it is gone.",
    "An operand can no longer be owned, borrowed or a scalar, a promotion trait no "
    "longer says the same, or Python's numbers have another element type.",
    ("rust", "python"),
)
