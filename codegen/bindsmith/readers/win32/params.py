"""Parameters, with their directions and lengths."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Direction, Param
from bindsmith.model.types import Pointer
from bindsmith.readers.win32 import conventions, schema
from bindsmith.readers.win32.contracts import is_retained
from bindsmith.readers.win32.corrections import CORRECTIONS
from bindsmith.readers.win32.extents import mark_arrays
from bindsmith.readers.win32.members import (
    Members,
    array_info,
    can_count,
    ends_in_one_nul,
)
from bindsmith.readers.win32.pointees import Pointees
from bindsmith.readers.win32.requests import receives_pointer, with_requests
from bindsmith.readers.win32.results import gives_ownership
from bindsmith.readers.win32.size_fields import may_start_with_size


class _Pattern(Struct, frozen=True, gc=False):
    """What follows from a parameter's type and attributes alone. Many parameters share one."""

    param: Param
    #: The positions of the parameters that hold its length, if it has one.
    count_at: int = -1
    bytes_at: int = -1
    receives_pointer: bool = False
    #: What closes the handle that it receives, if the call gives that away.
    destructor: str = ""


class Params:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._pointees = Pointees(members)
        self._patterns: dict[tuple[schema.TypeRef, schema.Attributes], _Pattern] = {}

    def convert(
        self, members: Sequence[schema.Member], place: Place, routine: str = ""
    ) -> tuple[Param, ...]:
        """Converts the parameters of `routine`: a function, `Interface.Method`, or "" for a callback."""
        function = "" if "." in routine else routine
        if mended := CORRECTIONS.result_types.get(routine):
            members = [
                _receiving(member, mended.get(member.name)) for member in members
            ]
        params = []
        may_request = False
        for member in members:
            key = member.type, member.attrs
            pattern = self._patterns.get(key)
            if pattern is None:
                pattern = self._patterns[key] = self._pattern(member)
            param = replace(pattern.param, name=member.name, place=place)
            if size := pattern.bytes_at >= 0 and _counter(
                pattern.bytes_at, member, members
            ):
                param = replace(param, byte_length=size, length=None, array=False)
            elif count := pattern.count_at >= 0 and _counter(
                pattern.count_at, member, members
            ):
                param = replace(param, length=count, array=False)
            if pattern.destructor and not gives_ownership(function, pattern.destructor):
                param = replace(param, borrowed=True)
            if routine and is_retained(routine, param):
                param = replace(param, retained=True)
            if pattern.receives_pointer:
                may_request = True
            params.append(param)
        if may_request:
            marked = {i for i, m in enumerate(members) if "ComOutPtr" in m.attrs}
            params = list(with_requests(params, marked))
        # The user receives a callback's pointers, and lends no memory for them.
        if not routine:
            return tuple(params)
        return mark_arrays(routine, members, params, self._pointees)

    def _pattern(self, member: schema.Member) -> _Pattern:
        ref, attrs, members = member.type, member.attrs, self._members
        members.note_unknown(attrs)
        written = "Out" in attrs or "ComOutPtr" in attrs or "RetVal" in attrs
        type_ = (
            members.const_type(ref, written) if "Const" in attrs else members.type(ref)
        )
        optional, reserved = "Optional" in attrs, "Reserved" in attrs
        param = Param(name="", type=type_, optional=optional, reserved=reserved)
        # Directions and lengths are also given to addresses held in integers.
        if type(type_) is not Pointer and not members.is_pointer_typedef(ref):
            return _Pattern(param)

        text = type(ref) is schema.ApiRef and ref.name in conventions.TEXT
        direction: Direction | None = None
        pointee = ref.child if type(ref) is schema.PointerTo else None
        if written:
            is_sized = pointee and may_start_with_size(members.behind(pointee))
            direction = "inout" if "In" in attrs or is_sized else "out"
        elif "In" in attrs and (text or type(type_) is Pointer):
            direction = "in"

        info = array_info(member)
        length = info.count_const if info and info.count_const > 0 else None
        several, bytes_at, free = info is not None, -1, members.freed_with(attrs)
        for attr in attrs:
            if type(attr) is schema.Attribute and attr.kind == "MemorySize":
                several, bytes_at = True, attr.bytes_param_index
        string = text and not several and ends_in_one_nul(attrs)
        several = (
            several or text != string or (written and conventions.is_buffer(type_))
        )
        param = replace(
            param,
            direction=direction,
            length=length,
            array=several and length is None,
            string=string,
            borrowed="DoNotRelease" in attrs,
            free=free,
            retained="Retained" in attrs,
            undefined_if_returns=tuple(
                attr.value
                for attr in attrs
                if type(attr) is schema.Attribute and attr.kind == "IgnoreIfReturn"
            ),
        )
        return _Pattern(
            param,
            count_at=info.count_param_index if info else -1,
            bytes_at=bytes_at,
            receives_pointer=receives_pointer(param),
            destructor=(
                members.destructor(pointee)
                if pointee and direction == "out" and not free
                else ""
            ),
        )


def _receiving(member: schema.Member, type_name: str | None) -> schema.Member:
    """Makes a `T**` parameter a pointer to the named type. Any other is left as it is."""
    ref = member.type
    if (
        type_name
        and type(ref) is schema.PointerTo
        and type(ref.child) is schema.PointerTo
    ):
        return replace(member, type=schema.PointerTo(schema.ApiRef(type_name, "")))
    return member


def _counter(
    index: int, member: schema.Member, siblings: Sequence[schema.Member]
) -> str | None:
    """The parameter at an index, if there is one and it can hold a length."""
    if index >= len(siblings) or siblings[index] is member:
        return None
    return siblings[index].name if can_count(siblings[index].type) else None
