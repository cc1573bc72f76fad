"""The names that Python and the runtime reserve, and how members avoid them."""

import keyword

from bindsmith.backends.naming import Reserved, claim_all
from bindsmith.model.items import Enum, Record, Routine
from bindsmith.model.names import unused_name


def _reserved(words: str) -> Reserved:
    """Reserve these words, and also keywords, dunder names and the aliases in every part."""
    every = (*keyword.kwlist, *words.split(), "_api", "_b", "_c", "_n", "_rt", "_t")
    return Reserved(every, r"__[a-z][a-z_]*[a-z]__|_(?:native|use)_\w*[^\W_]")


#: The attributes by which the runtime recognises kinds of values and types.
_MARKS = (
    " _as_parameter_ _complete_ _convert_ _from_ _held_ _hold_ _is_complete_"
    " _is_handle_ _is_loan_ _is_owned_ _is_signed_ _is_watched_ _loan_ _pointer_ _prototype_"
    " _stand_in_ _thunk_ _type_"
)
MODULE = _reserved(
    "_ _callback_errors _extension _hints _parts _runtime _shim TYPE_CHECKING"
)
_PARAMETER = _reserved("_callback_errors")
_METHOD_PARAMETER = _reserved("_callback_errors self")
_FIELD = _reserved(
    "_abstract_ _align_ _aligner_ _alignment_ _anonymous_ _b_base_ _b_needsfree_"
    " _check_retval_ _declared_ _defaults_ _fields_ _layout_ _layouts_ _length_ _linked_"
    " _members_ _objects _pack_ _pointer_offsets_ _shown_ _size_at_ _size_field_"
    " _swappedbytes_ from_param from_address from_buffer from_buffer_copy in_dll"
    + _MARKS
)
_ENUMERATOR = _reserved(
    "_names_ name value mro as_integer_ratio bit_count bit_length conjugate denominator"
    " from_bytes imag is_integer numerator real to_bytes" + _MARKS
)
_METHOD = _reserved(
    "_this _vtable _natives_ _faces_ _slots_ _native_ _served_ _is_unknown_ mro"
    " IID as_raw cast from_raw raw release" + _MARKS
)
_MEMBER = _reserved(
    "close contents detach scoped value mro from_param from_address from_buffer from_buffer_copy"
    " in_dll _b_base_ _b_needsfree_ _check_retval_ _invalid_ _objects _plain_ _resource_"
    " _storage_ _target_ _usable_as_" + _MARKS
)
#: The built-in names that generated code uses.
BUILTINS = frozenset(
    (
        "bool",
        "bytes",
        "float",
        "int",
        "isinstance",
        "len",
        "list",
        "str",
        "tuple",
        "type",
    )
)


def field_names(record: Record) -> dict[str, str]:
    """Each field's name in Python, by its name in the metadata."""
    names = [field.name for field in record.fields]
    return dict(zip(names, claim_all(names, _FIELD), strict=True))


def enumerator_names(enum: Enum) -> list[str]:
    return claim_all([member.name for member in enum.members], _ENUMERATOR)


def member_names(names: list[str]) -> list[str]:
    """The names of an object's methods and constructors."""
    return claim_all(names, _MEMBER)


def parameter_names(routine: Routine, is_method: bool) -> list[str]:
    reserved = _METHOD_PARAMETER if is_method else _PARAMETER
    return claim_all([param.name for param in routine.params], reserved)


def method_names(names: list[str], inherited: set[str]) -> list[str]:
    """The names of an interface's own methods, which never hide inherited ones."""
    taken, wanted, chosen = set(inherited), set(names), []
    reserved = _METHOD.among(wanted)
    for name in names:
        if name in taken or name in reserved:
            name = unused_name(name + "_", taken, _METHOD, wanted)
        taken.add(name)
        chosen.append(name)
    return chosen
