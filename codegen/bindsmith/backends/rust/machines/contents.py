"""What a machine's operands hold, which decides its types' lifetimes and traits."""

from collections.abc import Iterator

from bindsmith.passes.machines.parts import Choice, Float, Integer, Leb, Table, Vector

Element = Integer | Float | Choice
Value = Element | Vector

#: Every instruction is as large as the largest, so a longer vector is borrowed.
_LONGEST_ARRAY = 16


def element_of(value: Value) -> Element:
    return value.element if isinstance(value, Vector) else value


def is_array(vector: Vector) -> bool:
    """Whether it is held by value. An array has no room for the widths of LEB128."""
    is_short = isinstance(vector.count, int) and vector.count <= _LONGEST_ARRAY
    return is_short and not _holds_leb(vector)


def borrows(table: Table) -> bool:
    return any(isinstance(v, Vector) and not is_array(v) for v in _values(table))


def has_floats(table: Table) -> bool:
    return any(
        isinstance(one, Float) or (isinstance(one, Choice) and has_floats(one.table))
        for one in map(element_of, _values(table))
    )


def has_leb(table: Table) -> bool:
    has_subopcodes = any(one.subopcode is not None for one in table.encodings)
    return has_subopcodes or any(map(_holds_leb, _values(table)))


def _holds_leb(value: Value) -> bool:
    match value:
        case Integer(storage=Leb()) | Vector(count=Leb()):
            return True
        case Vector(element=element):
            return _holds_leb(element)
        case Choice(table=table):
            return has_leb(table)
    return False


def _values(table: Table) -> Iterator[Value]:
    return (o.value for encoding in table.encodings for o in encoding.shape.operands)
