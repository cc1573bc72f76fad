"""An operand in Python: its type, how it is read, and how the runtime is told of it."""

from typing import assert_never

from bindsmith.backends.python.machines.names import Names
from bindsmith.backends.python.text import quoted
from bindsmith.passes.machines.bits import Run
from bindsmith.passes.machines.parts import (
    BitField,
    Choice,
    Fixed,
    Float,
    Integer,
    Leb,
    Operand,
    Vector,
)

Value = Integer | Float | Choice | Vector


def hint(value: Value, names: Names) -> str:
    match value:
        case Integer(enum=enum):
            if enum is None:
                return "_builtins.int"
            return names.enums[enum.name] + " | _builtins.int" * enum.open
        case Float():
            return "_builtins.float"
        case Choice():
            return names.choices[value]
        case Vector(element=element):
            return f"_abc.Sequence[{hint(element, names)}]"
        case _:
            assert_never(value)


def default(operand: Operand, names: Names) -> str:
    if isinstance(operand.value, Integer) and (enum := operand.value.enum):
        for one, member in zip(enum.values, names.members[enum.name], strict=True):
            if one.value == operand.default:
                return f"{names.enums[enum.name]}.{member}"
    return str(operand.default)


def bits_of(run: Run) -> str:
    """An expression for a run of the bits of `word`, moved to their place."""
    moved = run.shift - run.to
    shifted = (
        f"word >> {moved}" if moved > 0 else f"word << {-moved}" if moved else "word"
    )
    return f"{shifted} & {run.ones << run.to:#x}"


def reading(value: Value, names: Names) -> str:
    """An expression that reads the operand from `word` or from `reader`."""
    match value:
        case Integer():
            return _integer(value, names)
        case Float(bits=bits):
            return f"reader.float({bits})"
        case Choice():
            return f"_decode_{names.choices[value]}(reader)"
        case Vector(element=element, count=count):
            length = count if isinstance(count, int) else _stored(count)
            return f"[{reading(element, names)} for _ in range({length})]"
        case _:
            assert_never(value)


def _stored(storage: BitField | Fixed | Leb) -> str:
    if not isinstance(storage, BitField):
        method = "leb" if isinstance(storage, Leb) else "fixed"
        return f"reader.{method}({storage.bits}{', signed=True' * storage.signed})"
    number = " | ".join(map(bits_of, reversed(storage.runs)))
    sign = f"{1 << storage.bits - 1:#x}"
    return f"(({number}) ^ {sign}) - {sign}" if storage.signed else number


def _integer(number: Integer, names: Names) -> str:
    code = _stored(number.storage)
    if number.scale != 1:
        code = f"({code}) * {number.scale}"
    if number.add:
        code = f"({code}) {'-' if number.add < 0 else '+'} {abs(number.add)}"
    if number.wrap:
        code = f"({code}) & {(1 << number.wrap) - 1:#x}"
    if number.restricted and not isinstance(number.storage, BitField):
        code = f"reader.allowed({code}, {', '.join(map(str, number.allowed))})"
    return f"_names_{names.enums[number.enum.name]}[{code}]" if number.enum else code


def description(value: Value, names: Names) -> str:
    """An expression for what encodes, prints and parses the operand."""
    match value:
        case Integer():
            options = {
                "scale": value.scale != 1 and value.scale,
                "add": value.add,
                "names": value.enum and f"_names_{names.enums[value.enum.name]}",
                "target": value.target and quoted(value.target),
                "hex": value.hex,
                "log2": value.log2,
                "any_sign": value.any_sign and value.storage.bits,
            }
            rest = "".join(
                f", {key}={given}" for key, given in options.items() if given
            )
            return f"_rt.Integer({_storage(value.storage)}, {value.allowed}{rest})"
        case Float(bits=bits):
            return f"_rt.Float({bits})"
        case Choice():
            return f"_choice_{names.choices[value]}"
        case Vector(element=element, count=count):
            length = count if isinstance(count, int) else _storage(count)
            separator = quoted(value.separator)
            return f"_rt.Vector({description(element, names)}, {length}, {separator})"
        case _:
            assert_never(value)


def _storage(storage: BitField | Fixed | Leb) -> str:
    match storage:
        case BitField(runs=runs):
            return f"_rt.BitField({tuple((r.shift, r.width, r.to) for r in runs)})"
        case Fixed(bits=bits):
            return f"_rt.Fixed({bits})"
        case Leb(bits=bits, signed=signed):
            return f"_rt.Leb({bits}{', signed=True' * signed})"
        case _:
            assert_never(storage)
