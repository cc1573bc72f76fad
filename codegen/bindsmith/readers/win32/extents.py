"""Decides which pointers with no stated length point at one value, or at one string.

A direction does not tell: the metadata guesses it where a header has no annotation, and
lacks many counts. A pointer that may be to several values is marked `array` and
`doubted`, so that calls pass it as it is. docs/win32.md states the rule.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.items import Param
from bindsmith.model.types import VOID, Pointer, Primitive
from bindsmith.readers.win32 import names, schema
from bindsmith.readers.win32.corrections import CORRECTIONS
from bindsmith.readers.win32.counters import Signature, has_length
from bindsmith.readers.win32.members import can_count
from bindsmith.readers.win32.names import WORDS, words_of
from bindsmith.readers.win32.pointees import ADDRESSES, NUMBERS, Pointee, Pointees


def mark_arrays(
    routine: str,
    members: Sequence[schema.Member],
    params: Sequence[Param],
    pointees: Pointees,
) -> tuple[Param, ...]:
    """Marks as `array` each pointer that is not shown to be to one value or one string."""
    known = CORRECTIONS.pointers.get(routine)
    if known:
        params = [_corrected(p, known.get(p.name), members) for p in params]
    result = list(params)
    signature = None
    for position, param in enumerate(params):
        if has_length(param) and _counts_inner_array(
            position, members, params, pointees
        ):
            result[position] = replace(param, length=None, byte_length=None, array=True)
            continue
        if param.direction is None and not param.optional:
            continue
        if not _is_undecided(param) or (known and known.get(param.name) == "one"):
            continue
        pointee = pointees.of(members[position].type)
        if pointee is None and not param.string:
            continue
        signature = signature or Signature(routine, members, params, pointees)
        if pointee is None:
            if not _is_only_read(signature, position):
                result[position] = replace(_as_written_text(param), doubted=True)
        elif not _is_one_value(signature, position, pointee):
            result[position] = replace(param, array=True, doubted=True)
    return tuple(result)


def _corrected(
    param: Param, fact: str | int | None, members: Sequence[schema.Member]
) -> Param:
    """Applies an entry of the corrections, unless the data gives a length itself."""
    if fact is None or has_length(param):
        return param
    if fact == "one":
        return replace(param, array=False) if param.string else param
    if fact == "written":
        return _as_written_text(param) if param.string else param
    if type(param.type) is not Pointer:
        return param
    counters = [member.name for member in members if can_count(member.type)]
    if isinstance(fact, int) or fact in counters:
        return replace(param, length=fact, array=False)
    return replace(param, array=True)


def _counts_inner_array(
    position: int,
    members: Sequence[schema.Member],
    params: Sequence[Param],
    pointees: Pointees,
) -> bool:
    """Whether the length of a `T**` is that of the one array whose address it receives.

    The data gives that length as it does the length of an array of pointers.
    """
    param, pointee = params[position], pointees.of(members[position].type)
    if pointee is None or pointee.kind not in ("pointer", "list"):
        return False
    count = next(
        (p for p in params if p.name in (param.length, param.byte_length)), None
    )
    if count is None or param.direction not in ("out", "inout"):
        return False
    assert type(param.type) is Pointer
    element, is_returned = param.type.target, type(count.type) is Pointer
    if type(element) is not Pointer:
        # Strings come in arrays too, so a name has to show that this is one string.
        counts_text = not {"len", "cch", "pcch"}.isdisjoint(words_of(count.name))
        return counts_text or (is_returned and param.name.startswith("pp"))
    if pointee.kind == "list" or param.name.startswith("prg"):
        return True
    if element.target == VOID or element.const:
        return False
    return is_returned or type(element.target) is Primitive


def _as_written_text(param: Param) -> Param:
    """Makes a text parameter a buffer, which no read-only string can be passed to."""
    type_ = param.type
    if type(type_) is Pointer:
        type_ = Pointer(type_.target)
    return replace(param, type=type_, array=True, string=False, direction="inout")


def _is_undecided(param: Param) -> bool:
    """Whether a call would take it as one value, or as a string that is not `const`."""
    if param.string:
        return param.direction == "in" and type(param.type) is not Pointer
    return not (param.array or param.reserved or has_length(param))


def _is_one_value(signature: Signature, position: int, pointee: Pointee) -> bool:
    param, attrs = signature.params[position], signature.members[position].attrs
    if pointee.kind == "open":
        # No call takes `void` as one value, so it needs no mark.
        return pointee.name == "void"
    if "ComOutPtr" in attrs or _is_one_by_convention(param, pointee):
        return True
    if signature.may_be_counted(position, pointee):
        return False
    if "RetVal" in attrs:
        return True
    if param.direction == "out":
        return _is_one_output(signature, param, pointee)
    return _is_one_input(param, pointee)


def _is_one_by_convention(param: Param, pointee: Pointee) -> bool:
    """Whether it is one value whatever stands beside it, as a `REFIID` is."""
    if pointee.kind == "list" and param.direction == "out":
        return not param.name.startswith("rg")
    if pointee.name in WORDS.one_per_call:
        return not pointee.is_named_for_several(param.name)
    return words_of(param.name)[0] in WORDS.guid_references


def _is_one_output(signature: Signature, param: Param, pointee: Pointee) -> bool:
    """Judges an `Out` pointer that nothing counts. `Out` alone is seldom a guess."""
    # A plural names one collection, or one array that the callee allocates.
    if pointee.kind in ADDRESSES:
        return pointee.kind != "object" or not names.has_array_prefix(param.name)
    if not pointee.is_named_for_several(param.name) or ".get_" in signature.routine:
        return True
    gets_count = "count" in signature.words or "number" in signature.words
    return gets_count and pointee.kind == "integer"


def _is_one_input(param: Param, pointee: Pointee) -> bool:
    """Judges an `In` pointer that nothing counts. Its direction may be a guess."""
    if pointee.is_named_for_several(param.name):
        return False
    if pointee.kind in NUMBERS:
        return names.is_one_number(param.name)
    # One pointer that is only read would have been passed by value.
    if pointee.kind in ADDRESSES and param.direction == "in":
        return False
    # The data spells a pointer to an opaque object as one to a handle, or as `void**`.
    is_handle = pointee.kind == "handle" and pointee.name != "bstr"
    if is_handle or pointee.name == "void":
        return names.has_address_prefix(param.name)
    return True


def _is_only_read(signature: Signature, position: int) -> bool:
    """Whether the callee leaves alone some text that is `In` but not `Const`."""
    routine, params = signature.routine, signature.params
    if not CORRECTIONS.text_readers.isdisjoint((routine, routine.rstrip("AW"))):
        return True
    if not WORDS.written_text.isdisjoint(words_of(params[position].name)):
        return False
    sizes = (c for c in signature.counters if c.purpose != "unknown" and not c.taken)
    if any(size.position == position + 1 for size in sizes):
        return False
    if params[position].optional:
        return True
    if any(param.direction == "out" for param in params):
        return True
    # A routine that gives something, and has no other output, gives it here.
    if not WORDS.giving_verbs.isdisjoint(signature.words):
        return False
    # IDL and annotations state directions, and only they give these marks.
    return "." in routine or any(p.optional or has_length(p) for p in params)
