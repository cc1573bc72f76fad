"""The names that Python or the runtime keep, and members' names that avoid them."""

import keyword

from bindsmith.backends.naming import Reserved, claim_all
from bindsmith.model.items import Enum, Record, Routine
from bindsmith.model.names import unused_name


class _Reserved(Reserved):
    """Keywords, Python's special names, and the given words. `pattern` starts with `_`."""

    def __init__(self, words: str, pattern: str) -> None:
        every = (*keyword.kwlist, *words.split())
        super().__init__(every, f"__[a-z][a-z_]*[a-z]__|{pattern}")

    def escape(self, names: list[str]) -> list[str]:
        """For names that differ from each other."""
        for name in names:
            if name in self._words or name[0] == "_":
                return claim_all(names, self)
        return names


_IMPORTS = "_b _c _m _rt _t _x _y"
MODULE = _Reserved(f"{_IMPORTS} _ _define _method _runtime _shim _Raw", r"_(m|l)\d+")
_PARAMETER_WORDS = f"{_IMPORTS} _f _r _values"
_PARAMETER = _Reserved(_PARAMETER_WORDS, r"_[kmn]?\d+")
_METHOD_PARAMETER = _Reserved(f"{_PARAMETER_WORDS} self", r"_[kmn]?\d+")
_FIELD = _Reserved(
    f"{_IMPORTS} _self _fields_ _pack_ _align_ _layout_ _anonymous_ _swappedbytes_"
    " _abstract_ _b_base_ _b_needsfree_ _objects _as_parameter_ _check_retval_"
    " _type_ _length_ _members_ _shown_ _holders_ _complete_ _alignment_ _aligner_"
    " _stand_in_ _linked_ _from_ _is_owned_ _hold_ _pointer_"
    " from_param from_address from_buffer from_buffer_copy in_dll",
    r"_m\d+",
)
_ENUMERATOR = _Reserved(
    f"{_IMPORTS} _type_ _names_ _complete_ _stand_in_ _as_parameter_ name value mro"
    " as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag"
    " is_integer numerator real to_bytes _is_owned_ _from_",
    r"_m\d+",
)
_METHOD = _Reserved(
    f"{_IMPORTS} _this _vtable _natives_ _as_parameter_ _complete_ _faces_ _slots_"
    " _hold_ _pointer_ _is_owned_ _native_ _served_ _is_unknown_ mro"
    " IID as_raw cast from_raw raw release",
    r"_m\d+",
)
#: The built-in types that stubs name.
BUILTINS = frozenset(("bool", "bytes", "float", "int", "str", "tuple", "type"))


def field_names(record: Record) -> dict[str, str]:
    """By the metadata's name."""
    names = [field.name for field in record.fields]
    return dict(zip(names, _FIELD.escape(names), strict=True))


def enumerator_names(enum: Enum) -> list[str]:
    return _ENUMERATOR.escape([member.name for member in enum.members])


def parameter_names(routine: Routine, is_method: bool) -> list[str]:
    reserved = _METHOD_PARAMETER if is_method else _PARAMETER
    return reserved.escape([param.name for param in routine.params])


def method_names(names: list[str], inherited: set[str]) -> list[str]:
    wanted = set(names)
    is_clear = len(wanted) == len(names) and wanted.isdisjoint(inherited)
    if is_clear and not _METHOD.among(wanted):
        return names
    taken, chosen = set(inherited), []
    for name in names:
        if name in taken or name in _METHOD:
            name += "_"
            name = unused_name(name, taken, _METHOD, wanted)
        taken.add(name)
        chosen.append(name)
    return chosen
