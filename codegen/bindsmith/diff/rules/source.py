"""Changes after which built programs keep working, but some no longer compile."""

from bindsmith.diff.rules.rule import LANGUAGES, Rule, define

#: The languages that have modules, and wrappers around calls.
BEYOND_C = ("rust", "python", "haskell")
STATIC = ("rust", "c", "haskell")
WITH_MACHINES = ("rust", "c", "python")


def _rule(
    id_: str, summary: str, advice: str, languages: tuple[str, ...] = LANGUAGES
) -> Rule:
    return define(Rule(id_, "source", summary, advice, languages=languages))


ITEM_REMOVED = _rule(
    "item-removed",
    "An item is gone, but no exported symbol is lost.",
    "Programs that name it stop compiling. Deprecate it instead.",
)
ITEM_RENAMED = _rule(
    "item-renamed",
    "An item was renamed.",
    "Programs that use the old name stop compiling. Keep the old name as an alias.",
)
ITEM_MOVED = _rule(
    "item-moved",
    "An item moved to another module.",
    "Programs name the old module in their imports, Cargo features and `#include` "
    "lines. Leave an alias there.",
)
NAME_TAKEN = _rule(
    "name-taken",
    "A new name displaces an old name in some language.",
    "Programs that use the old spelling stop compiling, or reach the new item by "
    "mistake. The report gives both spellings. Choose another name, or `rename` the "
    "new item in an overlay.",
)
KIND_CHANGED = _rule(
    "kind-changed",
    "A name now stands for a different kind of item, with the same representation.",
    "For example, programs need conversions if an alias becomes a handle, or a "
    "constant becomes an enumerator. They lose the fields of a record that becomes "
    "opaque.",
)
TYPE_REPLACED = _rule(
    "type-replaced",
    "A type was replaced by another that is stored and passed in the same way.",
    "Statically typed languages now need a cast. This rule also covers a constant "
    "that changes its type and keeps its value.",
    STATIC,
)
SIGNEDNESS_CHANGED = _rule(
    "signedness-changed",
    "An integer keeps its size, but changes between signed and unsigned.",
    "Values that fit both types keep their meaning. If other values occur, treat this "
    "as an ABI break. For a bit-field, the rule is `type-changed`.",
    ("rust", "haskell"),
)
CONST_CHANGED = _rule(
    "const-changed",
    "The target of a pointer gained or lost `const`, and callers must follow.",
    "Adding `const` to a function's parameter, or dropping it from its result, is "
    "only `type-respelled`. That exception does not cover returned text. Nor does it "
    "cover methods and callbacks, which programs also implement.",
    ("rust", "c", "python"),
)
FIELD_REMOVED = _rule(
    "field-removed",
    "A field is gone.",
    "Programs that name it stop compiling. If the layout changes too, that is "
    "reported separately, and a waiver for the layout needs a waiver for this rule as "
    "well.",
)
FIELD_RENAMED = _rule(
    "field-renamed",
    "A field was renamed, and stays in the same place.",
    "Programs that use the old name stop compiling. An anonymous union can offer both "
    "names.",
)
FIELD_REGROUPED = _rule(
    "field-regrouped",
    "A field keeps its name and place, but is inside different anonymous members.",
    "C and Python reach it as before. Rust and Haskell spell out anonymous members, so "
    "its path there changes.",
    ("rust", "haskell"),
)
FIELD_ADDED = _rule(
    "field-added-in-padding",
    "A struct has a new field in what was padding.",
    "Expressions that list every field stop compiling. Built programs may leave "
    "anything in those bytes.",
    ("rust", "haskell"),
)
RESERVED_USED = _rule(
    "reserved-field-used",
    "New fields took the space of a field with a name like `reserved`, `unused` or "
    "`padding`.",
    "The layout stays. Only programs that name the reserved field are affected.",
)
ENUMERATOR_REMOVED = _rule(
    "enumerator-removed",
    "An enumerator is gone.",
    "Programs that name it stop compiling. Built programs still pass its value, so do "
    "not reuse the value.",
)
ENUMERATOR_RENAMED = _rule(
    "enumerator-renamed",
    "An enumerator was renamed.",
    "Programs that use the old name stop compiling. Keep both names.",
)
ENUMERATOR_MOVED = _rule(
    "enumerator-moved",
    "An enumerator moved to another enum, or its `scoped` changed.",
    "Its value is the same, but programs see a different type or path.",
    BEYOND_C,
)
METHOD_RENAMED = _rule(
    "method-renamed",
    "A method was renamed, and stays in the same slot.",
    "Programs that call or implement it by name stop compiling.",
)
PARAMETER_RENAMED = _rule(
    "parameter-renamed",
    "A parameter was renamed.",
    "Python programs that pass it by keyword fail.",
    ("python",),
)
WRAPPER_CHANGED = _rule(
    "wrapper-changed",
    "The native call is the same, but its wrapper takes or returns something else.",
    "For example, a parameter became or stopped being a result, a slice, a string, an "
    "interface request or optional. Or failure is reported differently, or the "
    "bindings no longer fill in a field. Raw calls are unaffected.",
    ("rust", "python"),
)
INLINE_CHANGED = _rule(
    "inline-function-changed",
    "An inline function's signature changed.",
    "Built programs have their own copy of the function, so they are affected only "
    "when they are rebuilt.",
)
MACRO_CHANGED = _rule(
    "macro-changed",
    "A macro that has no binding takes a different number of arguments.",
    "C programs that use it from the library's own header stop compiling.",
    ("c",),
)
BODY_CHANGED = _rule(
    "body-changed",
    "A function with a body, such as a macro, computes something else.",
    "Built programs have their own copy. A rebuild may change what they do, so check "
    "the new body, and waive this if it is equivalent.",
)
GUARANTEE_REMOVED = _rule(
    "guarantee-removed",
    "The API withdraws a promise. For example, a function may now return or is now "
    "unsafe, an interface is no longer agile, or a handle can be used in fewer ways.",
    "Programs that relied on `noreturn`, `safe`, `agile`, `invalid`, `usable_as`, "
    "`add_ref`, `threads` or `flags` stop compiling.",
    ("rust",),
)
IMPLEMENTATION_CHANGED = _rule(
    "implementation-changed",
    "Programs that implement an interface must change.",
    "Its Rust trait became or stopped being `unsafe`, which it is if safe code may "
    "trust an address that a method returns. Programs that only call it are unaffected.",
    ("rust",),
)
TARGET_REMOVED = _rule(
    "target-removed",
    "The API no longer exists on a target.",
    "Programs for that target cannot be built against it.",
)
PREFIX_CHANGED = _rule(
    "prefix-changed",
    "The prefix of generated names or of Haskell modules changed.",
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
    "A machine's assembly text changed, but its bytes are the same.",
    "Old text may no longer assemble, and programs that read a disassembly see "
    "different words. Python's constructors take operands in the order of the text, "
    "so they may change too.",
    WITH_MACHINES,
)
OPERATOR_FORM_REMOVED = _rule(
    "operator-form-removed",
    "An operator's kernels stay, but a way of using it is gone.",
    "An operand can no longer be owned, borrowed or a scalar. Or a promotion trait "
    "changed, or Python's numbers get a different element type.",
    ("rust", "python"),
)
