"""The classes of a machine's enums, instructions and cases."""

from msgspec import Struct

from bindsmith.backends.instruction_names import described
from bindsmith.backends.python.machines import operands
from bindsmith.backends.python.machines.decoder import Decoder, Step
from bindsmith.backends.python.machines.names import Names, operand_names
from bindsmith.backends.python.text import quoted
from bindsmith.passes.machines.bits import Pattern
from bindsmith.passes.machines.parts import Choice, Encoding, Isa, Operand, Shape, Table


class Member(Struct, frozen=True):
    name: str
    spelling: str
    value: int
    doc: str


class EnumView(Struct, frozen=True):
    name: str
    doc: str
    #: The variable that has its members by value and by spelling.
    table: str
    is_open: bool
    members: list[Member]


class Field(Struct, frozen=True):
    name: str
    hint: str
    default: str
    doc: str


class TextOperand(Struct, frozen=True):
    name: str
    kind: str
    options: dict[str, str]


class ShapeView(Struct, frozen=True, kw_only=True):
    """The base class of the instructions that have the same operands and syntax."""

    name: str
    size: int
    fixed_size: int
    #: The bytes to step over before its operands. A prefix has been stepped over already.
    skips: int
    fields: list[Field]
    text: list[str | TextOperand]
    #: An expression for each operand, in the order of memory.
    reads: dict[str, str]


class PseudoView(Struct, frozen=True):
    mnemonic: str
    text: list[str | TextOperand]
    #: An expression for each line that it stands for.
    means: list[str]


class RecordView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    shape: str
    mnemonic: str
    bits: int
    subopcode: int | None
    overridden: tuple[Pattern, ...]


class TableView(Struct, frozen=True, kw_only=True):
    """The machine's instructions, or the cases of the choice whose class is `base`."""

    base: str
    doc: str
    choice: str
    word_size: int
    shapes: list[ShapeView]
    records: list[RecordView]
    steps: list[Step]
    #: The function that decodes one, and the step that it starts with.
    function: str
    root: str
    fallback: str


def enum_views(isa: Isa, names: Names) -> list[EnumView]:
    return [
        EnumView(
            name=names.enums[enum.name],
            doc=described(enum, f"The names of {enum.name}."),
            table=f"_names_{names.enums[enum.name]}",
            is_open=enum.open,
            members=[
                Member(member, one.name, one.value, described(one))
                for one, member in zip(
                    enum.values, names.members[enum.name], strict=True
                )
            ],
        )
        for enum in isa.node.enums
    ]


def table_views(isa: Isa, names: Names) -> list[TableView]:
    choices = [_table_view(choice.table, choice, names) for choice in isa.choices]
    return [*choices, _table_view(isa.table, None, names)]


def _table_view(table: Table, choice: Choice | None, names: Names) -> TableView:
    base = names.choices[choice] if choice else ""
    shapes: dict[object, ShapeView] = {}
    records = []
    for encoding in table.encodings:
        key = encoding.shape, encoding.subopcode is None
        if key not in shapes:
            shapes[key] = _shape_view(encoding, names)
        records.append(
            RecordView(
                name=names.records[encoding],
                doc=described(encoding.node, f"`{encoding.synopsis or encoding.name}`"),
                shape=shapes[key].name,
                mnemonic=encoding.mnemonic,
                bits=encoding.pattern.match,
                subopcode=encoding.subopcode,
                overridden=encoding.overridden,
            )
        )
    decoder = Decoder(base or "instruction", names)
    root = decoder.function_for(table.tree)
    return TableView(
        base=base,
        doc=described(choice.node, "An operand of several shapes.") if choice else "",
        choice=f"_choice_{base}",
        word_size=table.word_size,
        shapes=list(shapes.values()),
        records=records,
        steps=decoder.steps,
        function=f"_decode_{base or 'instruction'}",
        root=root,
        fallback=names.records[table.fallback] if table.fallback else "",
    )


def _shape_view(encoding: Encoding, names: Names) -> ShapeView:
    shape = encoding.shape
    called = operand_names(shape)
    in_word = [operand for operand in shape.operands if operand.field]
    # Operands that text may leave out come last, so that callers may too.
    ordered = sorted(shape.operands, key=lambda operand: operand.hides_default)
    required = max((i for i, o in enumerate(ordered) if o.default is None), default=-1)
    return ShapeView(
        name=f"_Like{names.records[encoding]}",
        size=shape.size,
        fixed_size=encoding.fixed_size or 0,
        skips=shape.size if encoding.subopcode is None else 0,
        fields=[
            Field(
                called[operand.name],
                operands.hint(operand.value, names),
                operands.default(operand, names) if position > required else "",
                operand.doc,
            )
            for position, operand in enumerate(ordered)
        ],
        text=_text(shape, names),
        reads={
            called[operand.name]: operands.reading(operand.value, names)
            for operand in (*in_word, *shape.trailing)
        },
    )


def pseudo_views(isa: Isa, names: Names) -> list[PseudoView]:
    views = []
    for pseudo in isa.pseudos:
        called = operand_names(pseudo.shape)
        means = [
            _tuple([called[p] if at % 2 else p for at, p in enumerate(line)])
            for line in pseudo.lines
        ]
        views.append(PseudoView(pseudo.mnemonic, _text(pseudo.shape, names), means))
    return views


def _tuple(texts: list[str]) -> str:
    return f"({', '.join(map(quoted, texts))}{',' * (len(texts) == 1)})"


def _text(shape: Shape, names: Names) -> list[str | TextOperand]:
    called = operand_names(shape)

    def text_operand(operand: Operand) -> TextOperand:
        hiding = [called[one.name] for one in shape.hiding(operand)]
        options = {
            "turn": not operand.field and shape.trailing.index(operand),
            "lead": operand.lead and quoted(operand.lead),
            "plus": operand.plus,
            "trail": operand.trail and quoted(operand.trail),
            "default": operand.default is not None and operands.default(operand, names),
            "hidden_by": hiding and _tuple(hiding),
        }
        return TextOperand(
            called[operand.name],
            operands.description(operand.value, names),
            {key: str(given) for key, given in options.items() if given},
        )

    return [p if isinstance(p, str) else text_operand(p) for p in shape.text]
