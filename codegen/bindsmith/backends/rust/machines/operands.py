"""An operand in Rust: its type, and the code that reads and writes it."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from msgspec import Struct

from bindsmith.backends.rust.lines import listed
from bindsmith.backends.rust.machines.contents import Value, element_of, is_array
from bindsmith.backends.rust.machines.names import Names, OperandNames
from bindsmith.passes.machines.bits import Run, less
from bindsmith.passes.machines.operands import possible_values
from bindsmith.passes.machines.parts import (
    BitField,
    Choice,
    Fixed,
    Float,
    Integer,
    Leb,
    Vector,
)


class Layout(Struct, frozen=True):
    """The runtime's `Integer`, which tells the encoder about an operand."""

    storage: str
    scale: int
    add: int
    ranges: list[str]
    reserved: list[str]


class Count(Struct, frozen=True):
    """The runtime's `Count`, for a vector that is borrowed."""

    name: str
    code: str


class OperandView(Struct, frozen=True, kw_only=True):
    """The items for an operand, or for one element if it is a vector."""

    function: str
    constant: str
    type: str
    count: Count | None
    layout: Layout | None = None
    is_field: bool = False
    #: Expressions that each give the next `value`, and the patterns that the last must match.
    steps: list[str] = []
    allowed: list[str] = []
    #: A choice has no function here, and so no result.
    result: str = ""


def type_of(value: Value, names: Names) -> str:
    match value:
        case Integer(enum=enum):
            return names.enums[enum.name] if enum else value.type
        case Float(bits=bits):
            return f"f{bits}"
        case Choice():
            return names.choices[value]
        case Vector(element=element, count=count):
            inner = type_of(element, names)
            return f"[{inner}; {count}]" if is_array(value) else f"Vector<'a, {inner}>"
        case _:
            assert_never(value)


def gathered_bits(runs: Sequence[Run]) -> str:
    """An expression for the number that has these runs of `word`."""
    parts = [(f"bits(word, {run.shift}, {run.width})", run.to) for run in runs]
    return " | ".join(f"({code} << {to})" if to else code for code, to in parts)


def reading(value: Value, own: OperandNames, names: Names) -> str:
    """An expression that decodes the operand, from `word` or from `reader`."""
    element, read = element_of(value), f"operands::{own.function}"
    if isinstance(element, Choice):
        read = f"{names.choices[element]}::read"
    match value:
        case Integer(storage=BitField()):
            return f"{read}(word)"
        case Vector() if is_array(value):
            return f"reader.array({read})?"
        case Vector(count=int() as count):
            return f"reader.vector({count}, {read})?"
        case Vector(count=Fixed() | Leb() as count):
            return f"reader.counted({listed([_count_reader(count), read])})?"
    return f"{read}(reader)?"


def writing(value: Value, own: OperandNames, variable: str, writer: str) -> str:
    """A call that encodes the operand in `variable`."""
    match value:
        case Integer(enum=enum):
            number = f"{variable}.0" if enum else variable
            return f"{writer}.integer({listed([f'&operands::{own.constant}', number])})"
        case Float(bits=bits):
            return f"{writer}.fixed({variable}.to_bits(), {bits // 8})"
        case Choice():
            return f"{variable}.write({writer})"
        case Vector(element=element):
            each = f"|out, element| {writing(element, own, 'element', 'out')}"
            if is_array(value):
                return f"{writer}.array({listed([f'&{variable}', each])})"
            arguments = [f"&operands::{own.count}", variable, each]
            return f"{writer}.vector({listed(arguments)})"
        case _:
            assert_never(value)


def operand_views(names: Names) -> list[OperandView]:
    return [_view(value, own, names) for (_, value), own in names.operands.items()]


def _view(value: Value, own: OperandNames, names: Names) -> OperandView:
    element = element_of(value)
    layout, steps, allowed, result, is_field = None, [], [], "", False
    if isinstance(element, Float):
        steps = [f"reader.fixed::<{element.bits // 8}>()?"]
        result = f"f{element.bits}::from_bits({_cast('u64', f'u{element.bits}')})"
    elif isinstance(element, Integer):
        layout, is_field = _layout(element), isinstance(element.storage, BitField)
        steps, working_type = _steps(element)
        if element.restricted and not is_field:
            allowed = [f"{a}..={b}" if a < b else str(a) for a, b in element.allowed]
        if element.enum:
            number = _cast(working_type, names.enum_types[element.enum.name])
            result = f"{names.enums[element.enum.name]}({number})"
        else:
            result = _cast(working_type, element.type)
        if is_field and result == "value":
            result = steps.pop()
    is_borrowed = isinstance(value, Vector) and not is_array(value)
    return OperandView(
        function=own.function,
        constant=own.constant,
        type=type_of(element, names),
        count=(
            Count(own.count, _count(value.count))
            if isinstance(value, Vector) and is_borrowed
            else None
        ),
        layout=layout,
        is_field=is_field,
        steps=steps,
        allowed=allowed,
        result=result,
    )


def _cast(source: str, wanted: str) -> str:
    return "value" if source == wanted else f"value as {wanted}"


def _steps(number: Integer) -> tuple[list[str], str]:
    """The steps from bytes to a value, and the type of that value. None can overflow."""
    storage = number.storage
    if isinstance(storage, Leb):
        steps = [f"reader.{'s' if storage.signed else 'u'}leb::<{storage.bits}>()?"]
    else:
        steps = [
            (
                gathered_bits(storage.runs)
                if isinstance(storage, BitField)
                else f"reader.fixed::<{storage.bits // 8}>()?"
            )
        ]
        steps += [f"sign_extend(value, {storage.bits})"] * storage.signed
    own = working = "i64" if storage.signed else "u64"
    if number.wrap:
        return [*steps, f"bits(value as u64, 0, {number.wrap})"], "u64"
    if number.scale != 1 or number.add:
        if (number.scale << storage.bits) + abs(number.add) >> 63:
            working = "i128"
        elif number.add < 0:
            working = "i64"
        code = _cast(own, working) + f" * {number.scale}" * (number.scale != 1)
        sign = "-" if number.add < 0 else "+"
        steps.append(code + f" {sign} {abs(number.add)}" * bool(number.add))
    return steps, working


def _layout(number: Integer) -> Layout:
    possible = possible_values(number)
    return Layout(
        _storage(number.storage),
        number.scale,
        number.add,
        _ranges(possible),
        _ranges(less(possible, number.allowed)),
    )


def _ranges(ranges: Iterable[tuple[int, int]]) -> list[str]:
    return [f"{low}..={high}" for low, high in ranges]


def _storage(storage: BitField | Fixed | Leb) -> str:
    match storage:
        case BitField(runs=runs):
            return (
                f"Storage::Field(&[{listed((r.shift, r.width, r.to) for r in runs)}])"
            )
        case Fixed(bits=bits):
            return f"Storage::Fixed({bits // 8})"
        case Leb(bits=bits, signed=signed):
            return f"Storage::{'Sleb' if signed else 'Uleb'}({bits})"
        case _:
            assert_never(storage)


def _count(count: int | Fixed | Leb) -> str:
    if isinstance(count, int):
        return f"Count::Exactly({count})"
    return f"Count::UpTo({(1 << count.bits) - 1}, {_storage(count)})"


def _count_reader(count: Fixed | Leb) -> str:
    if isinstance(count, Leb):
        return f"Reader::uleb::<{count.bits}>"
    return f"Reader::fixed::<{count.bits // 8}>"
