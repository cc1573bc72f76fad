"""COM interfaces, from their C or their C++ form."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Constant, Interface, Method, Param
from bindsmith.model.types import GUID, PRIMITIVES, Named, Pointer
from bindsmith.readers.c_header import vtables
from bindsmith.readers.c_header.abi import require_known_attributes
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import fields_of, name_of
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.routines import Routines, convention_of, is_variadic
from bindsmith.readers.c_header.scope import Inexpressible, Scope, Use, Wanted
from bindsmith.readers.c_header.types import ADDRESS, Types
from bindsmith.readers.c_header.unit import HeaderFile

_IID = r'"\{?([0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})\}?"'
_IID_BEFORE = re.compile(rf"{_IID}[\s)]*(?:\w*(?:NOVTABLE|novtable)[\s)]*)?(\w+)")
_IID_AFTER = re.compile(rf"INTERFACE_IID_?\s*\(\s*(\w+)\s*,(?:\s*\w+\s*,)?\s*{_IID}")
_BASE = re.compile(r"\b(\w+)\s*:\s*public\s+(\w+)")
_BASE_IN_MACRO = re.compile(r"DECLARE_INTERFACE(?:_IID)?_\s*\(\s*(\w+)\s*,\s*(\w+)")
_UUID_DECL = re.compile(r"__CRT_UUID_DECL\s*\(\s*(\w+)\s*,([^()]*)\)")
_RESULT_NAMES = ("RetVal", "__ret", "retVal", "ret")


def guid_text(numbers: Sequence[int]) -> str:
    first, second, third, *rest = numbers
    tail = bytes(rest).hex()
    return f"{first:08x}-{second:04x}-{third:04x}-{tail[:4]}-{tail[4:]}"


def written_guid(arguments: str) -> str | None:
    """Parse the eleven numbers that `DEFINE_GUID` takes. None if they are anything else."""
    try:
        numbers = [int(word.strip().rstrip("uUlL"), 0) for word in arguments.split(",")]
        return guid_text(numbers) if len(numbers) == 11 else None
    except ValueError:
        return None


def placeholder(scope: Scope, owner: str, method: Method, reason: object) -> Method:
    """Skip a method, and return a stand-in that keeps the later methods in their slots."""
    scope.skip(f"{owner}.{method.name}", reason)
    doc = f"Holds the slot of `{method.name}`. Do not call it: {reason}."
    return Method(name=f"{method.name}_unavailable", doc=doc, place=method.place)


class Interfaces:
    def __init__(
        self, types: Types, routines: Routines, tags: dict[str, Cursor]
    ) -> None:
        self._types, self._scope, self._routines = types, types.scope, routines
        self._tags = tags
        self._scanned: set[HeaderFile] = set()
        self._iids: dict[str, str] = {}
        self._bases: dict[str, str] = {}
        self._slot_names: dict[int, list[str]] = {}

    def from_c(self, wanted: Wanted, slots: list[Cursor]) -> Interface:
        self._scan(wanted.cursor)
        base, inherited = self._c_base(wanted.cursor, [name_of(slot) for slot in slots])
        methods = []
        for slot in slots[inherited:]:
            pointer = self._types.structure_of(clang.getCursorType(slot))
            methods.append(self._method(wanted, slot, clang.getPointeeType(pointer), 1))
        return self._interface(wanted, base, methods)

    def from_cpp(self, wanted: Wanted, members: list[Cursor]) -> Interface:
        self._scan(wanted.cursor)
        base = None
        for specifier in vtables.bases_of(members):
            record = vtables.base_record(specifier)
            base = self._reference(record) if vtables.is_abstract(record) else None
        slots = vtables.cpp_slots(members, self._is_microsoft())
        if base is None and [name_of(s) for s in slots[:3]] == vtables.UNKNOWN_METHODS:
            base, slots = Named(IUNKNOWN.name), slots[3:]
        methods = []
        for slot in slots:
            if slot.kind == Decl.DESTRUCTOR:
                methods += self._destructors()
            else:
                methods.append(self._method(wanted, slot, clang.getCursorType(slot), 0))
        return self._interface(wanted, base, methods)

    def add_iids(self) -> None:
        """Give interfaces the IIDs in constants named `IID_NAME`, which must be read already."""
        items = self._scope.items
        guids = {
            item.name: str(item.value)
            for item in items
            if isinstance(item, Constant) and item.type == GUID
        }
        for position, item in enumerate(items):
            if isinstance(item, Interface) and f"IID_{item.name}" in guids:
                items[position] = replace(
                    item, iid=item.iid or guids[f"IID_{item.name}"]
                )

    def _is_microsoft(self) -> bool:
        return any(a.endswith("windows-msvc") for a in self._scope.unit.arguments)

    def _destructors(self) -> list[Method]:
        if self._is_microsoft():
            flags = Param(name="flags", type=PRIMITIVES["u32"])
            return [
                Method(name="deleting_destructor", params=(flags,), returns=ADDRESS)
            ]
        return [Method(name="destructor"), Method(name="deleting_destructor")]

    def _interface(
        self, wanted: Wanted, base: Named | None, methods: list[Method]
    ) -> Interface:
        return Interface(
            name=wanted.name,
            c_spelling=wanted.c_spelling,
            iid=self._iids.get(name_of(wanted.cursor), ""),
            base=base,
            methods=tuple(methods),
            **self._scope.describe(wanted.cursor),
        )

    def _method(
        self, owner: Wanted, cursor: Cursor, function: CType, this: int
    ) -> Method:
        name = name_of(cursor)
        is_operator = not name.isidentifier()
        method = Method(
            name="operator" if is_operator else name,
            c_spelling=name,
            **self._scope.describe(cursor),
        )
        try:
            if is_operator or is_variadic(function):
                raise Inexpressible("a method cannot be an operator or have `...`")
            require_known_attributes(cursor, self._scope)
            self._note_convention(function)
            use = Use(f"{owner.name}_{name}", cursor)
            params, returns = self._routines.signature(function, use)
        except Inexpressible as reason:
            return placeholder(self._scope, owner.name, method, reason)
        params = params[this:]
        if self._spells_result_out(function, params, returns):
            assert isinstance(returns, Pointer)
            params, returns = params[1:], returns.target
        return replace(method, params=params, returns=returns)

    def _note_convention(self, function: CType) -> None:
        convention, target = convention_of(function), self._scope.target
        if convention == "microsoft":
            self._scope.com = "microsoft"
        elif convention != ("system" if target.classifier == "win32" else "c"):
            raise Inexpressible(f"its convention, `{convention}`, is not COM's")

    def _spells_result_out(
        self, function: CType, params: Sequence[Param], returns: object
    ) -> bool:
        """Whether it is `T *Get(This, T *RetVal)`, C's form of a method that returns T."""
        if "microsoft" not in (self._scope.target.com, self._scope.com):
            return False
        result = clang.getPointeeType(
            clang.getCanonicalType(clang.getResultType(function))
        )
        return (
            bool(params)
            and params[0].name in _RESULT_NAMES
            and params[0].type == returns
            and isinstance(returns, Pointer)
            and result.kind == Kind.RECORD
        )

    def _c_base(self, record: Cursor, names: list[str]) -> tuple[Named | None, int]:
        """Find the base of an interface in C form, and the number of slots that it inherits.

        This is the base that the C++ form names, or else the longest vtable that matches its start.
        """
        own = name_of(record)
        stated = self._tags.get(self._bases.get(own, ""))
        best: tuple[Cursor | None, int] = None, 0
        for name, tag in [("", stated)] if stated else self._tags.items():
            if name == own:
                break
            theirs = self._names_of_slots(tag)
            fits = theirs == names[: len(theirs)] and len(theirs) > best[1]
            if fits and (stated or self._same_signatures(tag, record)):
                best = tag, len(theirs)
        if best[1] < 3 + (not stated) and names[:3] == vtables.UNKNOWN_METHODS:
            return Named(IUNKNOWN.name), 3
        return (self._reference(best[0]) if best[0] else None), best[1]

    def _same_signatures(self, base: Cursor, record: Cursor) -> bool:
        """Whether the record's vtable starts with the base's, apart from `This`, and is longer."""
        theirs, ours = _slots(base), _slots(record)
        return len(theirs) < len(ours) and all(
            _shape(one) == _shape(other)
            for one, other in zip(theirs, ours, strict=False)
        )

    def _names_of_slots(self, tag: Cursor) -> list[str]:
        if tag.identity not in self._slot_names:
            self._slot_names[tag.identity] = [name_of(slot) for slot in _slots(tag)]
        return self._slot_names[tag.identity]

    def _reference(self, record: Cursor) -> Named:
        named = self._types.of_tag(record, Use(""))
        assert isinstance(named, Named)
        return named

    def _scan(self, cursor: Cursor) -> None:
        """Search the cursor's file for IIDs and bases.

        clang does not see most of them: they are in macros that expand to nothing, or in C++ code.
        """
        file, _ = self._scope.unit.where(cursor)
        if file in self._scanned:
            return
        self._scanned.add(file)
        text = file.text(0, len(file.data))
        self._iids |= {name: iid.lower() for iid, name in _IID_BEFORE.findall(text)}
        self._iids |= {name: iid.lower() for name, iid in _IID_AFTER.findall(text)}
        for name, numbers in _UUID_DECL.findall(text):
            self._iids.setdefault(name, written_guid(numbers) or "")
        self._bases |= dict(_BASE.findall(text) + _BASE_IN_MACRO.findall(text))


def _slots(tag: Cursor) -> list[Cursor]:
    return vtables.c_slots(tag, fields_of(clang.getCursorType(tag))) or []


def _shape(slot: Cursor) -> list[int]:
    function = clang.getPointeeType(clang.getCanonicalType(clang.getCursorType(slot)))
    params = [
        clang.getArgType(function, n) for n in range(1, clang.getNumArgTypes(function))
    ]
    return [type_.identity for type_ in (clang.getResultType(function), *params)]
