"""Reading a probe's answers, and comparing them with the C compiler's.

A compiled probe is never run. Its answers are data in an object file, each after a
marker, so this works for any target.
"""

import math
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bindsmith.model.items import Constant
from bindsmith.model.targets import Target
from bindsmith.readers.c_header.unit import HeaderFile
from bindsmith.verify.facts import Fact
from bindsmith.verify.samples import Sampler, in_bit_order, masked
from bindsmith.verify.subject import KINDS, Subject

MARKER = 0xB1D5_3174_FAC7_0E57
#: This aspect is set on a field whose byte order is the opposite of the target's.
REVERSED = "reversed"
_STRUCT_ORDER = {"little": "<", "big": ">"}

#: The aspects of one fact, such as `size` and `alignment`.
Observation = dict[str, Any]
#: The observation of each fact, by number. A string says why there is none.
Observations = dict[int, Observation | str]


def observations_in(
    path: Path, facts: Mapping[int, Fact], refused: Mapping[int, str], target: Target
) -> Observations:
    """Read the observations from an object file.

    `refused` has the facts that did not compile.
    """
    found = _parts_in(path.read_bytes(), _STRUCT_ORDER[target.byte_order])
    found |= {n: {} for n, f in facts.items() if f.form == "name" and n not in refused}
    return {
        number: (
            _interpret(fact, found[number], target)
            if number in found
            else refused.get(number, "the compiler left its answer out")
        )
        for number, fact in facts.items()
    }


def _parts_in(object_file: bytes, order: str) -> dict[int, dict[int, bytes]]:
    """Find each fact's data, by its number.

    Part 0 has four numbers, and other parts are images.
    """
    marker = struct.pack(f"{order}Q", MARKER)
    found: dict[int, dict[int, bytes]] = {}
    at = object_file.find(marker)
    while at >= 0:
        _, number, part, offset, size = struct.unpack_from(
            f"{order}Q4I", object_file, at
        )
        start = at + offset
        found.setdefault(number, {})[part] = object_file[start : start + size]
        at = object_file.find(marker, start + size)
    return found


def _interpret(fact: Fact, parts: Mapping[int, bytes], target: Target) -> Observation:
    order = _STRUCT_ORDER[target.byte_order]
    a, b, c, d = struct.unpack(f"{order}4Q", parts[0]) if 0 in parts else (0, 0, 0, 0)
    if fact.form == "name":
        return {}
    if fact.form == "type":
        return {"size": a, "alignment": b, "kind": chr(c)}
    if fact.form == "member":
        return {"offset": a, "size": b, "kind": chr(c), "stored elsewhere": bool(d)}
    if fact.form == "slot":
        if 0 in parts:
            return {"slot": a}
        # A pointer to a virtual method is two words, the first an offset in the vtable.
        word = len(parts[1]) // 2
        return {"slot": int.from_bytes(parts[1][:word], target.byte_order) // word}
    if fact.form == "integer":
        return {"value": _signed(a, b), "size": c, "kind": chr(d)}
    if fact.form == "real":
        value = struct.unpack(f"{order}d", parts[1])[0]
        return {"value": value, "size": c, "kind": chr(d)}
    if fact.form == "bits":
        return bit_field(c, parts[1], _signed(a, b), parts.get(2), d, target)
    return {"bytes": parts[1]}


def bit_field(
    start: int,
    ones: bytes,
    read: int,
    zeros: bytes | None,
    read_zeros: int,
    target: Target,
) -> Observation:
    """Work out where a bit-field lies.

    `ones` is a zeroed record in which the field was set to all ones. `zeros` is the
    reverse.
    """
    mask = int.from_bytes(in_bit_order(ones, target), "little")
    seen: Observation = {"bits": _ranges(mask << 8 * start), "value when full": read}
    disturbs = zeros is not None and bytes(255 - byte for byte in zeros) != ones
    return seen | {"reaches its neighbours": disturbs or bool(read_zeros)}


def differences(
    subject: Subject, sampler: Sampler, fact: Fact, seen: Observation, true: Observation
) -> list[str]:
    # Only plain numbers have their type compared. In C, an enumerator is an `int`, and
    # a handle may be any type of number.
    ignored = []
    if not subject.kind(fact.type):
        ignored = ["kind", "size"] if fact.topic == "constants" else ["kind"]
    elif isinstance(fact.item, Constant) and _is_edited(fact.item):
        ignored = ["kind", "size"]
    faults = []
    if seen.pop(REVERSED, False) != true.get(REVERSED, False):
        faults.append("its bytes are in the other order in C")
    for aspect, value in seen.items():
        expected = true[aspect]
        if fact.form == "image" and len(value) == len(expected):
            mask = sampler.mask(fact.type).ljust(len(value), b"\0")
            value, expected = masked(value, mask), masked(expected, mask)
        if aspect not in ignored and not _agree(value, expected):
            got, wanted = _show(fact, aspect, value), _show(fact, aspect, expected)
            faults.append(f"{aspect}: {got}, and in C {wanted}")
    return faults


def _is_edited(constant: Constant) -> bool:
    """Whether an overlay edited a macro, and so may have given it another type than its
    literal has.
    """
    source = constant.place and constant.place.source
    return bool(constant.c_spelling) and not isinstance(source, HeaderFile)


def _agree(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return one.hex() == other.hex() or (math.isnan(one) and math.isnan(other))
    if isinstance(one, int) and isinstance(other, int):
        return (one - other) % (1 << 128) == 0
    return one == other


def _show(fact: Fact, aspect: str, value: object) -> str:
    if isinstance(value, bytes):
        return repr(value)[1:] if fact.form == "text" else value.hex()
    if isinstance(value, bool):
        return "yes" if value else "no"
    return KINDS[str(value)] if aspect == "kind" else str(value)


def _signed(low: int, high: int) -> int:
    return (high << 64 | low) - (high >> 63 << 128)


def _ranges(mask: int) -> str:
    ranges = []
    while mask:
        first = (mask & -mask).bit_length() - 1
        rest = mask & mask + (1 << first)
        ranges.append(f"{first}..{(mask ^ rest).bit_length() - 1}")
        mask = rest
    return ", ".join(ranges) or "none"
