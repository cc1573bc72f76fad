"""Every instruction of a set can be decoded in one way only."""

import re
from collections.abc import Iterator, Sequence

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.instructions import (
    BUILT_IN_KINDS,
    DEEPEST,
    ENUMS,
    IDS,
    Encoding,
    Entry,
    Instruction,
    InstructionSet,
    Operand,
    OperandKind,
    size_of,
    visible_kinds,
)
from bindsmith.passes.check.instructions.encoding import (
    check_members,
    check_whole_words,
)

_NAME = re.compile(r"\w*[A-Za-z0-9]\w*", re.ASCII)
_RANK = {"one": 0, "optional": 1, "many": 2}
_NEED_A_LENGTH = ("typed_number", "opcode", "extended_opcode")
_ONLY_IN_INSTRUCTIONS = ("result", "result_type", "opcode", "extended_opcode")
_UNSIGNED = ("u8", "u16", "u32")
_TYPES = {
    **dict.fromkeys((*IDS, "opcode", "extended_opcode"), _UNSIGNED),
    **dict.fromkeys(ENUMS, _UNSIGNED),
    "integer": (*_UNSIGNED, "u64", "i8", "i16", "i32", "i64"),
    "float": ("f32", "f64"),
}


def _size_class(kind: OperandKind) -> str:
    if kind.category in IDS:
        return "id"
    return kind.category if kind.category == "extended_opcode" else ""


class SetChecker:
    def __init__(
        self,
        own: InstructionSet,
        base: InstructionSet | None,
        encoding: Encoding,
        log: Log,
    ) -> None:
        self._set, self._encoding, self._log = own, encoding, log
        self._kinds = visible_kinds(own, base)
        #: The first kind of ids and of extended opcodes, whose sizes the rest share.
        self._first: dict[str, OperandKind] = {}
        for kind in (*(base.kinds if base else ()), *own.kinds):
            self._first.setdefault(_size_class(kind), kind)
        self._implied = bool(encoding.opcode_bits and not encoding.length_bits)

    def check(self) -> None:
        own = self._set
        check_members(own.kinds, self._log)
        for kind in own.kinds:
            self._kind(kind)
        bits = self._encoding.opcode_bits or 16
        if own.extends:
            opcode = self._first.get("extended_opcode")
            bits = 8 * size_of(opcode.type, self._encoding) if opcode else 32
        self._entries(own.instructions, bits, "opcode")
        for instruction in own.instructions:
            self._operands(instruction.operands, inner=bool(own.extends))
            self._instruction(instruction)

    def _kind(self, kind: OperandKind) -> None:
        error, what = self._log.error, f"a kind of the category `{kind.category}`"
        if kind.name in BUILT_IN_KINDS:
            error(kind.at_name(), f"`{kind.name}` is built in", "rename this kind")
        types = _TYPES.get(kind.category, ())
        too_short = kind.category == "float" and self._encoding.word < 4
        if kind.type not in types and (kind.type or too_short):
            hint = f"use {', '.join(types)}" if types else "remove `type`"
            error(kind.at("type"), f"{what} cannot be `{kind.type or 'a word'}`", hint)
        check_whole_words(kind.type, self._encoding, kind.at("type"), self._log)
        if kind.enumerants and kind.category not in ENUMS:
            error(kind.at("values"), f"{what} has no values", "make it an enum or mask")
        if (kind.category == "tuple") != bool(kind.parts):
            error(kind.at("parts"), "a tuple has `parts`, and no other kind has")
        elif kind.parts and not 2 <= len(kind.parts) <= 8:
            error(kind.at("parts"), "a tuple has 2 to 8 parts")
        size, first = size_of(kind.type, self._encoding), self._first[_size_class(kind)]
        if _size_class(kind) and size != size_of(first.type, self._encoding):
            message = f"`{kind.name}` and `{first.name}` differ in size"
            error(kind.at("type"), message, "give them the same `type`")
        self._entries(kind.enumerants, 8 * size, "value")
        self._operands(kind.parts, inner=True, in_tuple=True)
        for enumerant in kind.enumerants:
            self._operands(enumerant.operands, inner=True)
            if not 0 <= enumerant.exponent_bits <= 15:
                error(enumerant.at("exponent_bits"), "an exponent has 1 to 15 bits")
            one_bit = enumerant.value.bit_count() == 1
            if kind.category == "mask" and enumerant.operands and not one_bit:
                error(enumerant.at("params"), "only a single bit can have parameters")
        level = {kind.name}
        for _ in range(DEEPEST + 1):
            level = {name for outer in level for name in self._inside(outer)}
        if level:
            hint = f"tuples and parameters nest {DEEPEST} deep at most"
            error(kind.at_name(), f"`{kind.name}` holds itself, or too much", hint)

    def _inside(self, name: str) -> Iterator[str]:
        if kind := self._kinds.get(name):
            yield from (part.kind for part in kind.parts)
            yield from (o.kind for entry in kind.enumerants for o in entry.operands)

    def _entries(self, entries: Sequence[Entry], bits: int, key: str) -> None:
        error = self._log.error
        names: set[str] = set()
        values: dict[int, Entry] = {}
        for entry in entries:
            for name in (entry.name, *entry.aliases):
                place = entry.at_name() if name == entry.name else entry.at("aliases")
                if not _NAME.fullmatch(name):
                    message = f"{name!r:.80} cannot be a name".replace("'", "`")
                    error(place, message, "use ASCII letters, digits and `_`")
                elif name in names:
                    error(place, f"the name `{name}` is repeated", "rename one")
                names.add(name)
            if not 0 <= entry.value < 1 << bits:
                error(entry.at(key), f"{entry.value} does not fit {bits} bits")
            elif (first := values.setdefault(entry.value, entry)) is not entry:
                hint = f"if they are one thing, list it in `aliases` of `{first.name}`"
                error(entry.at(key), f"`{first.name}` has the same {key}", hint)

    def _operands(
        self, operands: Sequence[Operand], inner: bool, in_tuple: bool = False
    ) -> None:
        check_members(operands, self._log)
        for position, operand in enumerate(operands):
            place = operand.at("kind")
            if (kind := self._kinds.get(operand.kind)) is None:
                hint = did_you_mean(operand.kind, self._kinds, "add it to `kinds`")
                self._log.error(place, f"there is no kind `{operand.kind}`", hint)
                continue
            if operand.kind in BUILT_IN_KINDS:
                check_whole_words(kind.type, self._encoding, place, self._log)
            if fault := self._fault(operands, position, inner, in_tuple):
                self._log.error(place, f"`{operand.name}` {fault[0]}", fault[1])

    def _fault(
        self, operands: Sequence[Operand], position: int, inner: bool, in_tuple: bool
    ) -> tuple[str, str] | None:
        operand, after = operands[position], operands[position + 1 :]
        category, once = self._category(operand), operand.quantifier == "one"
        if self._implied and (not once or category in _NEED_A_LENGTH):
            return "needs an instruction with a length", "set `length_bits`"
        if after and _RANK[operand.quantifier] > min(_RANK[after[0].quantifier], 1):
            return "is out of order", "optional operands come late, and `*` last"
        if in_tuple and not once:
            return "is part of a tuple", "remove the `?` or `*`"
        if category in _ONLY_IN_INSTRUCTIONS:
            if inner or not once:
                return (
                    "cannot be here",
                    "it stands once, in an instruction of a base set",
                )
            if category in map(self._category, after):
                return f"is one of two with the category `{category}`", "keep one"
        before = [self._category(other) for other in operands[:position]]
        if category in ("result", "result_type") and set(before) - {"result_type"}:
            return "is misplaced", "the result's type comes first, and then the result"
        if (
            not inner
            and self._is_typed(operand)
            and (not before or before[0] not in IDS)
        ):
            return "has no type to take its width from", "put an id first"
        if category == "opcode" and after:
            return "is followed by the operands of its instruction", "put it last"
        if category == "typed_number" and not in_tuple and (inner or after or not once):
            return "has a width that varies", "put it last, once, or in a tuple"
        if category == "extended_opcode":
            named = before[-1:] == ["id"] and set(before) <= set(IDS)
            rest = [(o.quantifier, self._category(o)) for o in after]
            if not named or rest != [("many", "id")]:
                return (
                    "is misplaced",
                    "put ids before it, the set's last, and `*` ids after",
                )
        return None

    def _category(self, operand: Operand) -> str:
        kind = self._kinds.get(operand.kind)
        return kind.category if kind else ""

    def _is_typed(self, operand: Operand) -> bool:
        kind = self._kinds[operand.kind]
        return "typed_number" in map(self._category, (operand, *kind.parts))

    def _instruction(self, instruction: Instruction) -> None:
        categories = {o.name: self._category(o) for o in instruction.operands}
        named: list[tuple[str, str, tuple[str, ...]]]
        named = [("imports", instruction.imports, ("string",))]
        if declares := instruction.declares:
            names = (declares.bits, declares.signed, declares.format)
            if not declares.bits:
                message = "`bits` names no operand"
                self._log.error(instruction.at("declares"), message, "name its width")
            if instruction.imports:
                message = "a result is a type or an imported set, and not both"
                self._log.error(instruction.at("imports"), message, "remove one")
            named += [("declares", name, ("integer", "enum")) for name in names]
        for key, name, allowed in named:
            if name and categories.get(name) not in allowed:
                message = f"there is no {allowed[0]} operand `{name}`"
                hint = did_you_mean(name, categories, "name one of `operands`")
                self._log.error(instruction.at(key), message, hint)
            elif name and "result" not in categories.values():
                message = f"an instruction that {key} needs a result"
                self._log.error(instruction.at(key), message, "add a `result` operand")
