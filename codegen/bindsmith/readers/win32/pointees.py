"""What kind of thing a pointer parameter points at."""

import re
from fnmatch import translate
from typing import Literal

from msgspec import Struct

from bindsmith.readers.win32 import conventions, names, schema
from bindsmith.readers.win32.corrections import CORRECTIONS
from bindsmith.readers.win32.members import Members, leaf_of
from bindsmith.readers.win32.names import WORDS

#: `code` is an enum, or a typedef such as `BOOL`. `object` is a pointer to an interface.
#: `list` is a pointer to pointers or objects, which is how a callee hands over an array.
#: `open` has no end that its type tells: `void`, bytes, or a struct with more after it.
Kind = Literal[
    "integer", "float", "code", "handle", "struct", "object", "pointer", "list", "open"
]

NUMBERS = ("integer", "float")
ADDRESSES = ("object", "pointer", "list")

_OPEN_NATIVES = ("Void", "Byte", "SByte", "Char")
_OPEN_ENDED = re.compile("|".join(map(translate, sorted(CORRECTIONS.open_ended))))
_OWN_SIZE = re.compile(r"(?i)cb|(cb|dw|n|u|ul|l)?(struct(ure)?)?(size|length)")


class Pointee(Struct, frozen=True, gc=False):
    kind: Kind
    #: The name of the innermost type, in lower case and without underscores.
    name: str
    #: It is a struct whose first field holds its size.
    knows_its_size: bool = False

    def is_named_for_several(self, name: str) -> bool:
        """Whether a pointer of this name, to this type, says that it has several values."""
        if names.has_array_prefix(name):
            return True
        words = names.words_of(name)
        last = words[-1]
        if self.kind in NUMBERS:
            if words[0] in WORDS.text_prefixes:
                return True
            if self.kind == "integer" and (names.is_tally(name) or names.is_size(name)):
                return False
            is_bare = words[:-1] in ((), ("p",), ("lp",))
            if is_bare and last in WORDS.runs_of_numbers:
                return True
            if self.kind == "float" and last in WORDS.runs_of_floats:
                return True
        # A name that repeats its type's, as in `D3D_CAPS* pCaps`, says nothing of a number.
        elif self._is_named_after(last):
            return False
        if last in WORDS.collections:
            return True
        # `pWidthInPixels` is one number.
        if self.is_truth(name) or words[-2:-1] == ("in",):
            return False
        if self.kind == "struct" and last in WORDS.struct_plurals:
            return False
        is_mass = last in WORDS.mass_nouns and self.kind not in ADDRESSES
        return names.is_plural(last) and not is_mass

    def is_truth(self, name: str) -> bool:
        """Whether it is named as a yes or no, as `pfEnabled` and `isLocal` are."""
        return self.kind == "code" and names.words_of(name)[0] in WORDS.truth_prefixes

    def _is_named_after(self, word: str) -> bool:
        if word in WORDS.collections and self.kind != "object":
            return self.name.rstrip("0123456789").endswith(
                (word, f"{word}a", f"{word}w")
            )
        return len(word) > 2 and word in self.name


class Pointees:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._known: dict[schema.TypeRef, Pointee] = {}

    def of(self, ref: schema.TypeRef) -> Pointee | None:
        """Returns None for text, and for any type that is not written as a pointer."""
        if type(ref) is not schema.PointerTo and type(ref) is not schema.LPArray:
            return None
        found = self._known.get(ref.child)
        if found is None:
            found = self._known[ref.child] = self._describe(ref.child)
        return found

    def _describe(self, ref: schema.TypeRef) -> Pointee:
        found = self._members.behind(ref)
        fields = found.fields if type(found) is schema.Record else ()
        return Pointee(
            _kind(ref, found, self._members),
            leaf_of(ref).name.lower().replace("_", ""),
            bool(fields and _OWN_SIZE.fullmatch(fields[0].name)),
        )


def _kind(
    ref: schema.TypeRef, found: schema.Definition | None, members: Members
) -> Kind:
    if type(ref) is schema.Native:
        if ref.name in _OPEN_NATIVES:
            return "open"
        if ref.name in ("Single", "Double"):
            return "float"
        if ref.name == "Guid":
            return "struct"
        return "code" if ref.name == "Boolean" else "integer"
    if type(ref) is schema.MissingClrType:
        return "object"
    if type(ref) is schema.PointerTo:
        inner = _kind(ref.child, None, members)
        return "list" if inner in ADDRESSES else "pointer"
    if type(ref) is not schema.ApiRef or ref.name in conventions.TEXT:
        return "pointer"
    if members.is_interface(ref):
        return "object"
    if ref.name in ("LARGE_INTEGER", "ULARGE_INTEGER"):
        return "integer"
    if isinstance(found, schema.Record):
        return "open" if _has_open_end(found) else "struct"
    if ref.name == "CHAR":
        return "open"
    if type(found) is schema.NativeTypedef:
        return "code" if ref.name in CORRECTIONS.plain_typedefs else "handle"
    return "pointer" if type(found) is schema.FunctionPointer else "code"


def _has_open_end(record: schema.Record) -> bool:
    """Whether more follows a struct. A last array of one element stands for any number."""
    if type(record) is not schema.Record or not record.fields:
        return False
    if _OPEN_ENDED.match(record.name) or record.fields[0].name == "dwTotalSize":
        return True
    last = record.fields[-1].type
    return type(last) is schema.Array and (not last.shape or last.shape.size <= 1)
