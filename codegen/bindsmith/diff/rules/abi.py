"""Changes that break programs which are already built."""

from bindsmith.diff.rules.rule import Rule, define


def _rule(id_: str, summary: str, advice: str, spreads: bool = True) -> Rule:
    return define(Rule(id_, "abi", summary, advice, spreads=spreads))


SIZE_CHANGED = _rule(
    "size-changed",
    "A record's size changed, though its fields stay where they were.",
    "Built programs allocate the old size, and step through arrays by it. Add a new "
    "record instead. Waive this if the record carries its own size, or if only the "
    "library allocates it.",
)
ALIGNMENT_CHANGED = _rule(
    "alignment-changed",
    "A record's alignment changed.",
    "Built programs place it by the old alignment, including inside their own "
    "records.",
)
FIELD_MOVED = _rule(
    "field-moved",
    "A field's offset or bit position changed.",
    "Built programs read and write the old place. Keep the order and the packing, and "
    "put new fields in reserved space.",
)
FIELD_REPLACED = _rule(
    "field-replaced",
    "The bytes of a removed field now hold another kind of value.",
    "Built programs still write the old kind of value there. Keep the old field as a "
    "reserved field.",
)
BIT_WIDTH_CHANGED = _rule(
    "bit-width-changed",
    "A bit-field's width changed, or a field became or stopped being a bit-field.",
    "Built programs mask and sign-extend it by the old width.",
)
REGISTERS_CHANGED = _rule(
    "registers-changed",
    "A small record keeps its layout, but is passed in different registers.",
    "A record of floats is passed in floating-point registers. An integer member "
    "changes that, even if it is in former padding or in a union. Only records that "
    "are passed by value are checked.",
)
TYPE_CHANGED = _rule(
    "type-changed",
    "A field, a variable or a named type holds a different size or kind of value.",
    "Built programs read the bytes as the old type. The target of a pointer counts "
    "too, unless the old or the new target is void or opaque.",
)
SIGNATURE_CHANGED = _rule(
    "signature-changed",
    "The parameters or the return type of a function, a method or a callback changed.",
    "Built programs pass the old arguments in the old order. Add a new function, and "
    "deprecate the old one.",
)
CONVENTION_CHANGED = _rule(
    "convention-changed",
    "A calling convention changed.",
    "Built programs use the old registers, and clean up the stack in the old way. "
    "Nothing is reported for a target on which the two conventions are the same.",
)
SLOT_MOVED = _rule(
    "vtable-slot-moved",
    "A method is in a different vtable slot.",
    "Built programs call by slot, so they reach the wrong method. Put new methods in "
    "a derived interface.",
)
METHOD_REMOVED = _rule(
    "method-removed",
    "A method is gone from a vtable.",
    "Built programs call whatever is in its slot now. Keep the method, and make it "
    "return an error.",
)
INTERFACE_EXTENDED = _rule(
    "interface-extended",
    "An interface gained methods, but kept its IID.",
    "An object that was built for the old version still accepts the IID, but has "
    "nothing in the new slots. Derive a new interface, with its own IID.",
)
BASE_CHANGED = _rule(
    "base-changed",
    "An interface inherits different methods.",
    "The first slots of its vtable belong to the base, so built programs call the "
    "wrong methods.",
)
IID_CHANGED = _rule(
    "iid-changed",
    "An interface's IID changed.",
    "Built programs ask for the old IID, and are refused.",
    spreads=False,
)
INTERFACE_REMOVED = _rule(
    "interface-removed",
    "An interface is gone, and no other interface has its IID.",
    "Built programs ask for it, and are refused. Keep it beside its successor.",
    spreads=False,
)
ENUMERATOR_VALUE_CHANGED = _rule(
    "enumerator-value-changed",
    "An enumerator's value changed.",
    "The old value is compiled into built programs. Add new enumerators at the end.",
    spreads=False,
)
CONSTANT_VALUE_CHANGED = _rule(
    "constant-value-changed",
    "A constant's value changed.",
    "The old value is compiled into built programs. Waive this for a constant that is "
    "meant to change, such as a version number.",
)
SYMBOL_REMOVED = _rule(
    "symbol-removed",
    "A function or a variable is gone or hidden, or its symbol now belongs to "
    "something else.",
    "Built programs fail to load, or fail at the call. Deprecate it instead.",
)
SYMBOL_RENAMED = _rule(
    "symbol-renamed",
    "A function or a variable is exported under a different symbol.",
    "Built programs look for the old symbol. Export both, or keep the old one with "
    "the key `symbol`.",
)
SYMBOL_KIND_CHANGED = _rule(
    "symbol-kind-changed",
    "A symbol changed between code, data, read-only data and thread-local data.",
    "Built programs access it in the old way, or write to memory that is now "
    "read-only.",
)
LIBRARY_CHANGED = _rule(
    "library-changed",
    "Symbols come from a different library.",
    "Built programs load the old library. Waive this if the old library stays, and "
    "forwards to the new one.",
)
OPCODE_CHANGED = _rule(
    "opcode-changed",
    "An instruction's opcode changed. In a machine, its fixed bits changed.",
    "Existing modules and machine code have the old encoding. Add a new instruction "
    "instead.",
)
OPCODE_REMOVED = _rule(
    "opcode-removed",
    "An instruction, an enumerant, or a whole instruction set or machine is gone.",
    "Existing modules that use it can no longer be decoded. Deprecate it instead.",
)
OPERANDS_CHANGED = _rule(
    "operands-changed",
    "An instruction, an enumerant or a kind of operand is encoded differently.",
    "Existing modules hold the old operands. Append optional ones, or add an opcode. In "
    "a machine, an operand's bits, sign, scale and order in memory all count.",
)
VALUES_RESERVED = _rule(
    "values-reserved",
    "Some encodings of a machine's instruction are no longer valid.",
    "An operand's value is now reserved, a register is gone, or another instruction "
    "or case has taken the bytes. Existing code with those bytes no longer decodes as "
    "it did.",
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
    "Built programs still call its C or CUDA kernel, and other programs stop "
    "compiling.",
)
RESULT_TYPE_CHANGED = _rule(
    "result-type-changed",
    "An operator's result type changed for a pair of element types.",
    "Built programs allocate and read the result as the old type.",
)
ARRAY_CHANGED = _rule(
    "array-changed",
    "An array parameter's shape, size, strides, offset or element changed, or its "
    "fixed length grew.",
    "Built programs pass and read arrays in the old layout. Add a new function "
    "instead.",
)
OWNERSHIP_CHANGED = _rule(
    "ownership-changed",
    "The caller must now free a result or a handle, or must no longer free it. Or the "
    "callee now keeps a pointer.",
    "Built programs leak the value, or free memory that is not theirs or is still in "
    "use. Waive this if the library is unchanged, and only its description became "
    "more exact.",
    spreads=False,
)
DESTRUCTOR_CHANGED = _rule(
    "destructor-changed",
    "A result or a handle is freed with a different function.",
    "Built programs call the old destructor. Renaming a destructor is fine if it "
    "keeps its symbol.",
    spreads=False,
)
LENGTH_CHANGED = _rule(
    "length-changed",
    "A buffer's length comes from somewhere else, or counts another unit.",
    "Built programs pass the length in the old way, so too much or too little is read "
    "or written. This rule does not apply if only one version states a length.",
    spreads=False,
)
FAILURE_CHANGED = _rule(
    "failure-value-changed",
    "Different values now mean that a call failed, or that a handle is invalid.",
    "Built programs mistake a failure for a success, or the reverse.",
    spreads=False,
)
EXTENSION_REQUIRED = _rule(
    "extension-required",
    "A function needs a CPU extension that it did not need before.",
    "Built programs do not test for the extension, and crash on a CPU that lacks it.",
)
UNCLASSIFIED = _rule(
    "unclassified-change",
    "Something changed that no other rule can judge.",
    "It counts as an ABI break, so that it cannot pass unnoticed. Judge it yourself, "
    "and waive it if it is harmless.",
)
