"""What `show` says of one instruction of a machine."""

from collections.abc import Iterator, Sequence

from bindsmith.diff.machines.layouts import Layout
from bindsmith.diff.machines.operands import storage_of
from bindsmith.model.items import Item
from bindsmith.passes.machines import isas_of
from bindsmith.passes.machines.parts import Integer, Isa, Operand


def instructions_named(name: str, items: Sequence[Item]) -> list[str]:
    """A text for each instruction that has this name or mnemonic."""
    return [
        "\n".join(_describe(Layout(one, isa.table, isa.node, isa.node.byte_order), isa))
        for isa in isas_of(items)
        for one in isa.table.encodings
        if name in (one.name, one.mnemonic)
    ]


def _describe(layout: Layout, isa: Isa) -> Iterator[str]:
    """With what its format and the shared operands give it."""
    shape, node = layout.encoding.shape, layout.node
    yield f"{node.name}: instruction of {isa.node.name} at {node.at_name()}"
    yield from filter(None, [node.doc.strip()])
    yield f"\ntext: `{layout.encoding.synopsis}`"
    yield f"bits: {layout.shown}"
    for operand in (*(one for one in shape.operands if one.field), *shape.trailing):
        yield f"  {operand.name}: {storage_of(operand.value, layout)}{_values(operand)}"


def _values(operand: Operand) -> str:
    number = operand.value
    if not isinstance(number, Integer):
        return ""
    ranges = " or ".join(f"{a}..{b}" if a < b else str(a) for a, b in number.allowed)
    steps = f" in steps of {number.scale}" * (number.scale > 1)
    names = f" of {number.enum.name}" if number.enum else ""
    return f"; {ranges}{steps}{names}"
