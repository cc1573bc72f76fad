"""An integer operand in C: its type, and expressions that read, check, write and print it.

Arithmetic is in `uint64_t`, where it wraps, so no value that a program gives is undefined.
"""

from msgspec import Struct

from bindsmith.backends.c.machines.names import Names
from bindsmith.passes.machines.bits import Ranges, Run
from bindsmith.passes.machines.operands import possible_values
from bindsmith.passes.machines.parts import BitField, Fixed, Integer, Leb

_LIMITS = {"int64_t": (-(2**63), 2**63 - 1), "uint64_t": (0, 2**64 - 1)}
_ENUM_LIMITS = (0, 2**32 - 1)


class IntegerView(Struct, frozen=True, kw_only=True):
    kind = "integer"
    place: str
    read: str
    #: It can be stored if all of `fits` hold, and is reserved unless one of `allowed` does.
    fits: list[str]
    allowed: list[str]
    #: What a bit-field adds to the word. Any other integer has a call to `put` it.
    deposits: list[str]
    put: str
    #: Its name or NULL, and the call that prints it as a number.
    spelling: str
    print: str


def type_of(number: Integer, names: Names) -> str:
    """Numbers have 64 bits, so that the encoder sees a value that is too large."""
    if number.enum:
        return names.enums[number.enum.name]
    return "int64_t" if possible_values(number)[-1][1] < 2**63 else "uint64_t"


def literal(number: int) -> str:
    if number == -(2**63):
        return "INT64_MIN"
    return f"{number}u" if number >= 2**63 else str(number)


def bits_of(run: Run, prefix: str) -> str:
    """A run of the word's bits, moved to its place in a number."""
    return _moved("word", run.shift, run.width, run.to, prefix)


def read_stored(storage: BitField | Fixed | Leb, prefix: str) -> str:
    if isinstance(storage, Leb):
        return f"{prefix}get_{'us'[storage.signed]}leb(in, {storage.bits})"
    if isinstance(storage, Fixed):
        code = f"{prefix}get_fixed(in, {storage.bits // 8})"
    else:
        code = " | ".join(bits_of(run, prefix) for run in reversed(storage.runs))
    return f"{prefix}extend({code}, {storage.bits})" if storage.signed else code


def put_stored(storage: Fixed | Leb, stored: str, prefix: str) -> str:
    if isinstance(storage, Leb):
        return f"{prefix}put_{'us'[storage.signed]}leb(out, {stored}, {storage.bits})"
    return f"{prefix}put_fixed(out, {stored}, {storage.bits // 8})"


def integer_view(
    number: Integer, place: str, names: Names, here_plus: str | None = None
) -> IntegerView:
    """With `here_plus`, it is printed as a distance, to which that many bytes are added."""
    prefix, storage, own = names.prefix, number.storage, type_of(number, names)
    limits, stored = _LIMITS.get(own, _ENUM_LIMITS), _stored(number, place, own)
    runs = storage.runs if isinstance(storage, BitField) else ()
    return IntegerView(
        place=place,
        read=_read(number, own, prefix),
        fits=_fits(number, place, limits),
        allowed=_within(place, number.allowed, limits) if number.restricted else [],
        deposits=[_moved(stored, r.to, r.width, r.shift, prefix) for r in runs[::-1]],
        put=(
            "" if isinstance(storage, BitField) else put_stored(storage, stored, prefix)
        ),
        spelling=f"{names.spellers[number.enum.name]}({place})" if number.enum else "",
        print=prefix + _print(number, place, own, here_plus),
    )


def _moved(source: str, low: int, width: int, to: int, prefix: str) -> str:
    return f"{prefix}bits({source}, {low + width - 1}, {low})" + f" << {to}" * (to > 0)


def _plus(number: int) -> str:
    return f" {'-' if number < 0 else '+'} {literal(abs(number))}" if number else ""


def _read(number: Integer, own: str, prefix: str) -> str:
    storage = number.storage
    code = read_stored(storage, prefix)
    is_call = (
        storage.signed or not isinstance(storage, BitField) or not storage.runs[1:]
    )
    code = code if is_call else f"({code})"
    if number.wrap:
        code = _moved(code, 0, number.wrap, 0, prefix)
    elif number.scale != 1 or number.add:
        times = f" * {literal(number.scale)}" * (number.scale != 1)
        code += times + _plus(number.add)
        code = code if own == "uint64_t" else f"({code})"
    return code if own == "uint64_t" else f"({own}){code}"


def _is_plainly_scaled(number: Integer) -> bool:
    return not number.add and number.scale < 2**63


def _stored(number: Integer, place: str, own: str) -> str:
    cast = "(uint64_t)" * (own != "uint64_t")
    if number.scale == 1:
        return f"{cast}{place}{_plus(-number.add)}"
    if _is_plainly_scaled(number):
        quotient = f"{place} / {number.scale}"
        return f"{cast}({quotient})" if cast else quotient
    least = possible_values(number)[0][0]
    steps = f"({cast}{place}{_plus(-least)}) / {literal(number.scale)}"
    return steps + _plus((least - number.add) // number.scale)


def _fits(number: Integer, place: str, limits: tuple[int, int]) -> list[str]:
    possible = possible_values(number)
    either = _within(place, possible, limits)
    conditions = [" || ".join(either)] if either else []
    if number.scale != 1:
        distance = f"((uint64_t){place}{_plus(-possible[0][0])})"
        dividend = place if _is_plainly_scaled(number) else distance
        conditions.append(f"{dividend} % {literal(number.scale)} == 0")
    return conditions


def _within(place: str, ranges: Ranges, limits: tuple[int, int]) -> list[str]:
    """A condition for each range. Compilers warn of a bound that the type sees to."""
    conditions = []
    for low, high in ranges:
        bounds = [f"{place} >= {literal(low)}"] * (low > limits[0])
        bounds += [f"{place} <= {literal(high)}"] * (high < limits[1])
        if low == high:
            conditions.append(f"{place} == {literal(low)}")
        elif bounds[1:] and ranges[1:]:
            conditions.append(f"({' && '.join(bounds)})")
        elif bounds:
            conditions.append(" && ".join(bounds))
    return conditions


def _print(number: Integer, place: str, own: str, here_plus: str | None) -> str:
    function = "print_signed" if own == "int64_t" else "print_unsigned"
    if number.log2:
        return f"print_power(out, (uint64_t){place})"
    if here_plus is not None:
        return f"{function}_distance(out, {place}, {here_plus})"
    if number.hex:
        return f"{function}_hex(out, {place}, {number.hex})"
    return f"{function}(out, {place})"
