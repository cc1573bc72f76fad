"""Joining an instruction with its format and its operands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.items import Node
from bindsmith.model.machines import Format, Machine, MachineOperand, Opcode
from bindsmith.passes.machines import bits
from bindsmith.passes.machines.bits import Fault, Pattern
from bindsmith.passes.machines.operands import Operands, reserved_patterns
from bindsmith.passes.machines.parts import (
    MOST_LEB_NUMBERS,
    Choice,
    Encoding,
    Integer,
    Leb,
    Operand,
    Shape,
    Vector,
)
from bindsmith.passes.machines.syntax import split_syntax, text_of

_LONGEST_PATTERN = 8
#: The positions for an operand that lies in no instruction, and so may have any bit.
_ANY_BITS = list(range(8 * _LONGEST_PATTERN))
_NO_FORMAT = Format(name="")


class Reported(Exception):
    """Something cannot be resolved, and the log says why."""


@contextmanager
def faults_of(node: Node, log: Log) -> Iterator[None]:
    """Logs a fault at the key of `node` that it names."""
    try:
        yield
    except Fault as fault:
        place = node.at(fault.key) if fault.key else node.at_name()
        log.error(place, fault.message, fault.hint)
        raise Reported from None


def parse_words(words: Sequence[str]) -> list[str]:
    digits = [bits.parse_word(word) for word in words]
    if sum(map(len, digits)) > 8 * _LONGEST_PATTERN:
        hint = "give the operands after the first 8 bytes a `type`"
        raise Fault("bits", "a pattern has more than 64 bits", hint)
    return digits


def pattern_of(words: Sequence[str], word_size: int, machine: Machine) -> Pattern:
    return bits.fixed_bits("".join(words), _positions(words, word_size, machine))


def _positions(words: Sequence[str], word_size: int, machine: Machine) -> list[int]:
    sizes = [len(word) // 8 for word in words]
    return bits.word_positions(sizes, word_size, machine.byte_order)


class Encodings:
    """Resolves the instructions and cases of one machine, or raises `Reported`."""

    def __init__(self, machine: Machine, operands: Operands, log: Log) -> None:
        self._machine, self._operands, self._log = machine, operands, log
        self._formats = {one.name: one for one in machine.formats}

    def words(self, node: Opcode) -> list[str]:
        """Its pattern, with the bits that its format fixes."""
        shared = self._format(node)
        with faults_of(shared, self._log):
            inherited = parse_words(shared.bits)
        with faults_of(node, self._log):
            own = parse_words(node.bits)
            if not own or not inherited:
                return own or inherited
            if list(map(len, own)) != list(map(len, inherited)):
                hint = "write every bit, with dots for those that the format fixes"
                raise Fault("bits", f"it is not as wide as `{shared.name}`", hint)
            return [_joined(a, b, shared) for a, b in zip(own, inherited, strict=True)]

    def resolve(
        self, node: Opcode, words: list[str], word_size: int, *, is_case: bool
    ) -> Encoding:
        positions = _positions(words, word_size, self._machine)
        pattern = pattern_of(words, word_size, self._machine)
        shape = self._shape(node, positions, is_case)
        with faults_of(node, self._log):
            _check_coverage(shape, pattern, positions)
            _check_contents(node, shape, is_case)
        excluded = [
            reserved
            for operand in shape.operands
            if operand.field and isinstance(operand.value, Integer)
            for reserved in reserved_patterns(operand.value, operand.field)
        ]
        return Encoding(
            node=node,
            mnemonic="" if is_case else node.mnemonic or node.name,
            shape=shape,
            pattern=pattern,
            subopcode=node.subopcode,
            excluded=tuple(excluded),
        )

    def shape_alone(self, node: Opcode) -> Shape:
        """The operands and the text of something that has no pattern."""
        return self._shape(node, _ANY_BITS, is_case=False)

    def check_unused(self) -> None:
        """Logs the mistakes in the formats and shared operands that nothing has used."""
        machine = self._machine
        cases = (case for choice in machine.choices for case in choice.cases)
        users = (*machine.instructions, *machine.pseudo_instructions, *cases)
        used = {user.format for user in users}
        for shared in machine.formats:
            if shared.name not in used:
                with suppress(Reported):
                    user = Opcode(
                        name=shared.name, format=shared.name, place=shared.place
                    )
                    width = len("".join(self.words(user)))
                    self._shape(user, _ANY_BITS[: width or None], is_case=False)
        # An operand that others start from may leave its storage to them.
        bases = {operand.type for operand in machine.operands}
        for operand in machine.operands:
            is_part = operand.name in bases and not (operand.type or operand.bits)
            if operand.name not in self._operands.used and not is_part:
                with suppress(Reported), faults_of(operand, self._log):
                    self._operands.resolve(operand, _ANY_BITS)

    def _format(self, node: Opcode) -> Format:
        with faults_of(node, self._log):
            if node.format and node.format not in self._formats:
                hint = did_you_mean(
                    node.format, self._formats, "add it under `formats`"
                )
                raise Fault("format", f"there is no format `{node.format}`", hint)
        return self._formats.get(node.format, _NO_FORMAT)

    def _shape(self, node: Opcode, positions: list[int], is_case: bool) -> Shape:
        shared = self._format(node)
        for owner in (shared, node):
            with faults_of(owner, self._log):
                _check_distinct([one.name for one in owner.operands], "operands")
        listed = {one.name: one for one in (*shared.operands, *node.operands)}
        author = shared if node.syntax is None and shared.syntax is not None else node
        with faults_of(author, self._log):
            pieces = _pieces(node, shared, list(listed), is_case)
            nodes = listed | self._named_in(pieces, listed)
        operands = {}
        for name, operand in nodes.items():
            with faults_of(operand, self._log):
                operands[name] = self._operands.resolve(operand, positions)
        with faults_of(author, self._log):
            text = text_of(pieces, operands)
        shown = {piece.name: piece for piece in text if isinstance(piece, Operand)}
        return Shape(
            size=len(positions) // 8,
            operands=tuple(shown.values()),
            trailing=tuple(shown[name] for name in nodes if not shown[name].field),
            text=text,
        )

    def _named_in(
        self, pieces: list[str], listed: dict[str, MachineOperand]
    ) -> dict[str, MachineOperand]:
        names, known = pieces[1::2], self._operands.shared | listed
        _check_distinct(names, "syntax")
        for name in names:
            if name not in known:
                hint = did_you_mean(name, known, "add it under `operands`")
                raise Fault("syntax", f"there is no operand `{name}`", hint)
        for name in listed:
            if name not in names:
                hint = f"add {{{name}}}; with a `default`, text may leave it out"
                raise Fault("syntax", f"the syntax does not have `{name}`", hint)
        return {name: known[name] for name in names}


def _joined(own: str, inherited: str, shared: Format) -> str:
    pairs = list(zip(own, inherited, strict=True))
    if ("0", "1") in pairs or ("1", "0") in pairs:
        hint = f"`{shared.name}` has {inherited}"
        raise Fault("bits", "it fixes a bit that its format fixes otherwise", hint)
    return "".join(b if a == "." else a for a, b in pairs)


def _pieces(
    node: Opcode, shared: Format, listed: list[str], is_case: bool
) -> list[str]:
    suffix = (shared.suffix if node.suffix is None else node.suffix) or ""
    syntax = shared.syntax if node.syntax is None else node.syntax
    if syntax is None:
        rest = [name for name in listed if name not in split_syntax(suffix)[1::2]]
        syntax = ", ".join(f"{{{name}}}" for name in rest)
    syntax = " ".join(syntax.split())
    return split_syntax(suffix.strip() + " " * bool(syntax and not is_case) + syntax)


def _check_distinct(names: Sequence[str], key: str) -> None:
    for position, name in enumerate(names):
        if name in names[:position]:
            raise Fault(key, f"`{key}` has `{name}` twice", "give each operand once")


def _check_coverage(shape: Shape, pattern: Pattern, positions: list[int]) -> None:
    """Each bit is fixed or belongs to one operand, so that no bit is lost."""

    def listed(mask: int) -> str:
        numbers = [n for n, at in enumerate(positions) if mask >> at & 1]
        spans = reversed(bits.merged((n, n) for n in numbers))
        text = " ".join(f"{b}..{a}" if a < b else str(a) for a, b in spans)
        return f"bit{'s' * (len(numbers) > 1)} {text}"

    owners = {"the fixed bits": pattern.mask}
    for operand in shape.operands:
        if operand.field:
            mask = bits.scatter(-1, operand.field.runs)
            for owner, taken in owners.items():
                if mask & taken:
                    message = (
                        f"`{operand.name}` and {owner} share {listed(mask & taken)}"
                    )
                    raise Fault("bits", message, "a bit is a dot if one operand has it")
            owners[f"`{operand.name}`"] = mask
    if free := sum(1 << at for at in positions) - sum(owners.values()):
        hint = "fix each to 0 or 1, or name an operand that has it in `syntax`"
        raise Fault("bits", f"no operand has {listed(free)}", hint)


def _check_contents(node: Opcode, shape: Shape, is_case: bool) -> None:
    values = [operand.value for operand in shape.operands]
    targets = [value for value in values if isinstance(value, Integer) and value.target]
    if not shape.size and not (is_case and values):
        raise Fault("", f"`{node.name}` needs `bits`", "write them as in `bits: 0x1A`")
    if is_case and (targets or any(isinstance(value, Vector) for value in values)):
        hint = "make it an operand of the instruction"
        raise Fault("", "a case cannot hold a vector or a branch target", hint)
    if len(targets) > 1:
        hint = "any integer takes a label; keep `target` on one"
        raise Fault("", f"`{node.name}` has two branch targets", hint)
    if node.subopcode is not None:
        if not 0 <= node.subopcode < 2**32:
            raise Fault("subopcode", "it does not fit in 32 bits", "give a smaller one")
        if len(shape.trailing) < len(values):
            hint = "fix every bit of the prefix"
            raise Fault("subopcode", "a bit-field comes before the subopcode", hint)
    if _leb_numbers(shape) + (node.subopcode is not None) > MOST_LEB_NUMBERS:
        message = f"`{node.name}` has more than {MOST_LEB_NUMBERS} LEB128 numbers"
        raise Fault("", message, "put some in a vector")


def _leb_numbers(shape: Shape) -> int:
    total = 0
    for operand in shape.trailing:
        match operand.value:
            case Integer(storage=Leb()) | Vector(count=Leb()):
                total += 1
            case Choice(table=table):
                total += max(_leb_numbers(case.shape) for case in table.encodings)
    return total
