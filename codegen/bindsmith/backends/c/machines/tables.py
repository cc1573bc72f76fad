"""The C types of a machine's enums, instructions and choices, and their operands."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.c.docs import paragraphs
from bindsmith.backends.c.instructions.enums import ConstantView
from bindsmith.backends.c.machines.decoder import Decision, Decoder, PrefixView
from bindsmith.backends.c.machines.integers import integer_view, literal
from bindsmith.backends.c.machines.names import Functions, Names, operand_names
from bindsmith.backends.c.machines.operands import Operands, ValueView
from bindsmith.backends.instruction_names import described
from bindsmith.passes.machines.bits import Pattern
from bindsmith.passes.machines.parts import (
    Choice,
    Encoding,
    Integer,
    Isa,
    Operand,
    Table,
    Vector,
)


class EnumView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    constants: list[ConstantView]
    #: The function that spells a value, and what it gives for each first constant.
    function: str
    spellings: dict[str, str]


class Entry(Struct, frozen=True):
    """An instruction or a case."""

    code: str
    doc: str
    mnemonic: str
    bits: int
    subopcode: int


class Field(Struct, frozen=True):
    name: str
    type: str
    doc: str


class Record(Struct, frozen=True):
    """A struct of operands, and the members of the union that have it as their type."""

    name: str
    fields: tuple[Field, ...]
    members: list[str]


class TextOperand(Struct, frozen=True):
    value: ValueView
    lead: str
    trail: str
    #: A `+` is printed before it if this holds.
    needs_plus: str
    #: It is printed only if this holds.
    condition: str
    may_be_empty: bool


class ShapeView(Struct, frozen=True, kw_only=True):
    """Instructions that share their code, in which the first one's member stands for all."""

    codes: list[str]
    size: int
    has_subopcode: bool
    overridden: tuple[Pattern, ...]
    fields: list[ValueView]
    trailing: list[ValueView]
    text: list[str | TextOperand]
    #: The terms whose sum is the branch target.
    target: list[str]
    #: The operands that do not start as 0, each with what it starts as.
    defaults: dict[str, str]


class TableView(Struct, frozen=True, kw_only=True):
    """The machine's instructions, or the cases of a choice."""

    name: str
    doc: str
    is_choice: bool
    code_type: str
    #: What its functions call their parameter.
    variable: str
    functions: Functions
    match: str
    #: The function that encodes it. With a fallback, `functions.put` adds a check to this.
    put_bytes: str
    word_size: int
    entries: list[Entry]
    records: list[Record]
    shapes: list[ShapeView]
    tree: Decision
    prefixes: list[PrefixView]
    fallback: str


def enum_views(isa: Isa, names: Names) -> list[EnumView]:
    views = []
    for enum in isa.node.enums:
        named = dict(zip(names.constants[enum.name], enum.values, strict=True))
        first = {one.value: name for name, one in reversed(named.items())}
        views.append(
            EnumView(
                name=names.enums[enum.name],
                doc=described(enum, f"The names of {enum.name}."),
                constants=[
                    ConstantView(n, described(one), str(one.value), one.value < 2**31)
                    for n, one in named.items()
                ],
                function=names.spellers[enum.name],
                spellings={name: named[name].name for _, name in sorted(first.items())},
            )
        )
    return views


def table_view(
    table: Table, choice: Choice | None, names: Names, operands: Operands
) -> TableView:
    name = names.choices[choice] if choice else f"{names.prefix}inst"
    stem, variable = names.stem(name), "choice" if choice else "inst"
    functions = names.functions[choice] if choice else names.built_in("inst")
    groups = defaultdict(list)
    for one in table.encodings:
        groups[one.shape, one.subopcode is None, one.overridden].append(one)
    decoder = Decoder(names)
    tree = decoder.decision(table.tree)
    return TableView(
        name=name,
        doc=(
            described(choice.node, "An operand of several shapes.")
            if choice
            else "An instruction, as it was decoded or is to be encoded."
        ),
        is_choice=choice is not None,
        code_type=names.claim(f"{stem}_code") if choice else f"{names.prefix}code",
        variable=variable,
        functions=functions,
        match=names.claim(f"match_{stem}"),
        put_bytes=names.claim(f"put_{stem}_case") if table.fallback else functions.put,
        word_size=table.word_size,
        entries=[_entry(one, names) for one in table.encodings],
        records=_records(table, f"{stem}_" if choice else "", names, operands),
        shapes=[_shape(group, variable, names, operands) for group in groups.values()],
        tree=tree,
        prefixes=list(decoder.prefixes.values()),
        fallback=names.codes[table.fallback] if table.fallback else "",
    )


def _entry(one: Encoding, names: Names) -> Entry:
    doc = paragraphs(f"`{one.synopsis or one.name}`", described(one.node))
    return Entry(
        names.codes[one], doc, one.mnemonic, one.pattern.match, one.subopcode or 0
    )


def _records(table: Table, lead: str, names: Names, operands: Operands) -> list[Record]:
    members = defaultdict(list)
    for one in table.encodings:
        called = operand_names(one.shape)
        if fields := tuple(
            Field(called[o.name], operands.type_of(o.value), _field_doc(o, names))
            for o in one.shape.operands
        ):
            members[fields].append(names.members[one])
    return [
        Record(names.claim(f"{lead}{own[0].rstrip('_')}_operands"), fields, own)
        for fields, own in members.items()
    ]


def _field_doc(operand: Operand, names: Names) -> str:
    """An initialiser gives 0 to what it leaves out, so any other default must be told."""
    value, note = operand.value, ""
    if operand.default:
        note = f"Its default is {_default(operand, names)}."
    elif isinstance(value, Vector) and isinstance(value.count, int):
        note = f"Its count is {value.count}."
    return " ".join(filter(None, (operand.doc.strip(), note)))


def _default(operand: Operand, names: Names) -> str:
    if isinstance(operand.value, Integer) and (enum := operand.value.enum):
        for one, constant in zip(enum.values, names.constants[enum.name], strict=True):
            if one.value == operand.default:
                return constant
    return literal(operand.default or 0)


def _shape(
    group: Sequence[Encoding], variable: str, names: Names, operands: Operands
) -> ShapeView:
    first, shape = group[0], group[0].shape
    places = {
        name: f"{variable}->{names.members[first]}.{field}"
        for name, field in operand_names(shape).items()
    }
    views = {o.name: operands.view(o.value, places[o.name]) for o in shape.operands}
    terms = []
    if (branch := shape.target) and isinstance(number := branch.value, Integer):
        place = places[branch.name]
        terms = [f"(uint64_t){place}"]
        if number.target != "address":
            size = str(first.fixed_size or f"{names.prefix}measure(inst).size")
            past = [size] if number.target == "from_end" else []
            terms = ["address", *past, *terms]
            if names.machine.here:
                views[branch.name] = integer_view(number, place, names, *past or ["0"])

    def text_operand(operand: Operand) -> TextOperand:
        differs = (
            f"{places[one.name]} != {_default(one, names)}"
            for one in shape.hiding(operand)
        )
        return TextOperand(
            views[operand.name],
            operand.lead,
            operand.trail,
            f"{places[operand.name]} >= 0" if operand.plus else "",
            " || ".join(differs),
            isinstance(operand.value, Choice | Vector),
        )

    return ShapeView(
        codes=[names.codes[one] for one in group],
        size=shape.size,
        has_subopcode=first.subopcode is not None,
        overridden=first.overridden,
        fields=[views[operand.name] for operand in shape.operands if operand.field],
        trailing=[views[operand.name] for operand in shape.trailing],
        text=[p if isinstance(p, str) else text_operand(p) for p in shape.text],
        target=terms,
        defaults={
            places[one.name]: _default(one, names)
            for one in shape.operands
            if one.default
        },
    )
