"""What SAL annotations and MIDL's comments say of a parameter or a field.

They are read from the source text, as most SDKs define them to nothing.
"""

import re
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Declarator, Param
from bindsmith.readers.c_header.libclang import Cursor
from bindsmith.readers.c_header.unit import HeaderFile, Unit

S = TypeVar("S", bound=Declarator)

_MARK = re.compile(
    r"/\*\s*((?:\[\w+\])+)\s*\*/|/\*.*?\*/|//[^\n]*"
    r"|\b(_(?:In|Out|Inout|Outptr|Outref|COM_Outptr|Field|Reserved|Maybenull|Null"
    r"|NullNull)_(?:\w*_)?|__(?:RPC__)?(?:deref_)?(?:opt_)?(?:in|out|inout)(?:_\w+)?)\b"
    r"(?:\s*\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\))?",
    re.DOTALL,
)
#: A file that has neither of these has no annotations.
_SIGNS = (
    re.compile(rb"_(?:(?:In|Out|Inout|Outptr|Field|Reserved)_|_(?:in[ _]|out|inout))"),
    re.compile(rb"\[(?:in|out)\]"),
)
_LENGTH = re.compile(r"\(?\s*\*?\s*(\w+)\s*\)?")
_COUNTS = {"reads", "writes", "updates", "size", "count", "ecount", "cap", "size_is"}
_BYTES = {"bytes", "bytecount", "bcount", "bytecap"}
_OUT = {"out", "outptr", "outref"}


class Annotations:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._annotated: dict[HeaderFile, bool] = {}

    def apply(
        self, declarators: list[S], cursors: Sequence[Cursor], owner: Place
    ) -> list[S]:
        """Apply to each declarator the annotations between the previous name and its own."""
        file, start = cast(HeaderFile, owner.source), int(owner.steps[0])
        if file not in self._annotated:
            self._annotated[file] = any(sign.search(file.data) for sign in _SIGNS)
        if not self._annotated[file]:
            return declarators
        marked = []
        for declarator, cursor in zip(declarators, cursors, strict=True):
            own, end = self._unit.where(cursor)
            if own is file:
                if changes := _meaning(file.text(start, end), declarator, declarators):
                    declarator = replace(declarator, **changes)
                start = end
            marked.append(declarator)
        return marked


def _meaning(
    text: str, declarator: Declarator, siblings: Sequence[Declarator]
) -> dict[str, Any]:
    said: dict[str, Any] = {}
    for comment, macro, arguments in _MARK.findall(text):
        words = set(re.findall(r"\w+", comment) or macro.lower().split("_"))
        if "range" in words:
            continue
        if "inout" in words or {"in", "out"} <= words:
            said["direction"] = "inout"
        elif words & _OUT or "in" in words:
            said["direction"] = "in" if "in" in words else "out"
        if "reserved" in words:
            said["reserved"] = True
        # After `result`, an annotation is about what the callee stores there.
        if "result" in words or "deref" in words:
            if "maybenull" in words:
                said["optional"] = True
            divider = "result" if "result" in words else "out"
            words = set(macro.lower().partition(divider)[0].split("_"))
        if words & {"opt", "maybenull", "unique"}:
            said["optional"] = True
        if words & {"z", "string"} or {"null", "terminated"} <= words:
            said["string"] = True
        if words & (_COUNTS | _BYTES) or "nullnull" in words:
            length = _length(arguments.partition(",")[0].strip(), declarator, siblings)
            if length is not None:
                said["byte_length" if words & _BYTES else "length"] = length
            said["array"] = length is None and said.get("array", True)
    if not isinstance(declarator, Param):
        said.pop("direction", None)
        said.pop("reserved", None)
    if "byte_length" in said:
        said["length"] = None
    elif declarator.length is not None and said.get("array"):
        del said["array"]
    return said


def _length(
    argument: str, declarator: Declarator, siblings: Sequence[Declarator]
) -> str | int | None:
    found = _LENGTH.fullmatch(argument)
    word = found[1] if found else ""
    if word.isdecimal():
        return int(word)
    return (
        word
        if word != declarator.name and any(s.name == word for s in siblings)
        else None
    )
