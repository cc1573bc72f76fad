"""Changes that break programs which are already built."""

from bindsmith.diff.rules.rule import Rule, define


def _rule(id_: str, summary: str, advice: str, spreads: bool = True) -> Rule:
    return define(Rule(id_, "abi", summary, advice, spreads=spreads))


SIZE_CHANGED = _rule(
    "size-changed",
    "A record has another size, though its fields stay where they were.",
    "Built programs make room for the old size, and step through arrays by it. Add a "
    "new record, or waive this if the record carries its size or is only ever "
    "allocated by the library.",
)
ALIGNMENT_CHANGED = _rule(
    "alignment-changed",
    "A record has another alignment.",
    "Built programs place it by the old one, in their own records too.",
)
FIELD_MOVED = _rule(
    "field-moved",
    "A field has another offset or bit position.",
    "Built programs read and write the old place. Keep the order and the packing, and "
    "put new fields in reserved space.",
)
FIELD_REPLACED = _rule(
    "field-replaced",
    "The bytes of a removed field now hold another kind of value.",
    "Built programs still put the old kind there. Keep the old field as reserved.",
)
BIT_WIDTH_CHANGED = _rule(
    "bit-width-changed",
    "A bit-field has another width, or a field became or ceased to be one.",
    "Built programs mask and extend it by the old width.",
)
REGISTERS_CHANGED = _rule(
    "registers-changed",
    "A small record keeps its layout, but is passed in other registers.",
    "A record of floats travels in floating-point registers until an integer joins it, "
    "even in padding or in a union. Only records that are passed by value are checked.",
)
TYPE_CHANGED = _rule(
    "type-changed",
    "A field, a variable or a named type holds another size or kind of value.",
    "Built programs take the bytes for the old type. What a pointer points at counts "
    "too, unless either side is void or opaque.",
)
SIGNATURE_CHANGED = _rule(
    "signature-changed",
    "A function, a method or a callback takes or returns something else.",
    "Built programs pass the old arguments in the old order. Add a new function, and "
    "deprecate the old one.",
)
CONVENTION_CHANGED = _rule(
    "convention-changed",
    "A call has another calling convention.",
    "Built programs use the old registers and clean the stack the old way. Conventions "
    "that are the same on a target are not reported for it.",
)
SLOT_MOVED = _rule(
    "vtable-slot-moved",
    "A method has another vtable slot.",
    "Built programs call by slot, and so reach another method. Put new methods in a "
    "derived interface.",
)
METHOD_REMOVED = _rule(
    "method-removed",
    "A method is gone from a vtable.",
    "Built programs call whatever is in its slot now. Keep the method, and let it fail.",
)
INTERFACE_EXTENDED = _rule(
    "interface-extended",
    "An interface has more methods under the same IID.",
    "An object that was built for the old version answers to the IID, and has nothing "
    "in the new slots. Derive a new interface, with its own IID.",
)
BASE_CHANGED = _rule(
    "base-changed",
    "An interface inherits other methods.",
    "The first slots of its vtable belong to the base.",
)
IID_CHANGED = _rule(
    "iid-changed",
    "An interface has another IID.",
    "Built programs ask for the old one, and are refused.",
    spreads=False,
)
INTERFACE_REMOVED = _rule(
    "interface-removed",
    "An interface is gone, and no other has its IID.",
    "Built programs ask for it, and are refused. Keep it beside its successor.",
    spreads=False,
)
ENUMERATOR_VALUE_CHANGED = _rule(
    "enumerator-value-changed",
    "An enumerator has another value.",
    "The old value is compiled into built programs. Add new enumerators at the end.",
    spreads=False,
)
CONSTANT_VALUE_CHANGED = _rule(
    "constant-value-changed",
    "A constant has another value.",
    "The old value is compiled into built programs. Waive this for a constant that is "
    "meant to change, such as a version number.",
)
SYMBOL_REMOVED = _rule(
    "symbol-removed",
    "A function or a variable is gone or hidden, or its symbol is something else's.",
    "Built programs fail to load, or fail at the call. Deprecate it instead.",
)
SYMBOL_RENAMED = _rule(
    "symbol-renamed",
    "A function or a variable is exported under another symbol.",
    "Built programs look for the old one. Export both, or keep the old one as `symbol`.",
)
SYMBOL_KIND_CHANGED = _rule(
    "symbol-kind-changed",
    "A symbol changed between code, data, read-only data and thread-local data.",
    "Built programs reach it the old way, or write to what is now read-only.",
)
LIBRARY_CHANGED = _rule(
    "library-changed",
    "Symbols come from another library.",
    "Built programs load the old one. Waive this if it stays, and forwards to the new.",
)
OPCODE_CHANGED = _rule(
    "opcode-changed",
    "An instruction has another opcode, or in a machine other fixed bits.",
    "Existing modules and machine code hold the old ones. Add a new instruction.",
)
OPCODE_REMOVED = _rule(
    "opcode-removed",
    "An instruction, an enumerant, or a whole instruction set or machine is gone.",
    "Existing modules that use it lose their meaning. Deprecate it instead.",
)
OPERANDS_CHANGED = _rule(
    "operands-changed",
    "An instruction, an enumerant or a kind of operand is encoded differently.",
    "Existing modules hold the old operands. Append optional ones, or add an opcode. In "
    "a machine, an operand's bits, sign, scale and order in memory all count.",
)
VALUES_RESERVED = _rule(
    "values-reserved",
    "An instruction of a machine no longer has some of its encodings.",
    "An operand's value is reserved, a register is gone, or another instruction or case "
    "has taken the bytes. Existing code that has them no longer decodes as it did.",
)
ENCODING_CHANGED = _rule(
    "encoding-changed",
    "An instruction set or a machine is laid out or imported differently.",
    "Existing modules have the old word size, byte order, magic number, header or "
    "import name.",
)
KERNEL_REMOVED = _rule(
    "kernel-removed",
    "An operator is no longer defined for a pair of element types.",
    "Built programs call its C or CUDA kernel, and others stop compiling.",
)
RESULT_TYPE_CHANGED = _rule(
    "result-type-changed",
    "An operator gives another type for a pair of element types.",
    "Built programs make room for the old type, and read the result as that.",
)
ARRAY_CHANGED = _rule(
    "array-changed",
    "An array parameter has another shape, size, strides, offset or element, or a "
    "greater fixed length.",
    "Built programs pass arrays of the old layout, and read results by it. Add a "
    "function.",
)
OWNERSHIP_CHANGED = _rule(
    "ownership-changed",
    "A result or a handle became, or ceased to be, the caller's to free; "
    "or a callee now keeps a pointer.",
    "Built programs leak it, or free what is not theirs or is still in use. "
    "Waive this if the library "
    "stays as it was, and only its description became more exact.",
    spreads=False,
)
DESTRUCTOR_CHANGED = _rule(
    "destructor-changed",
    "A result or a handle is freed with another function.",
    "Built programs call the old one. A destructor that keeps its symbol may be renamed.",
    spreads=False,
)
LENGTH_CHANGED = _rule(
    "length-changed",
    "A buffer's length comes from somewhere else, or counts another unit.",
    "Built programs give the old length, so the other side reads or writes too much or "
    "too little. A length that only one version states is no such change.",
    spreads=False,
)
FAILURE_CHANGED = _rule(
    "failure-value-changed",
    "Other values mean that a call failed, or that a handle is invalid.",
    "Built programs take a failure for a success, or the reverse.",
    spreads=False,
)
EXTENSION_REQUIRED = _rule(
    "extension-required",
    "A function needs a CPU extension that it did not.",
    "Built programs do not test for it, and die on a CPU that lacks it.",
)
UNCLASSIFIED = _rule(
    "unclassified-change",
    "Something changed that no other rule can judge.",
    "It is taken for the worst, so that it cannot pass unseen. Judge it yourself, and "
    "waive it if it is harmless.",
)
