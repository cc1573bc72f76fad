"""Finding the header's signature for each routine, so that its callee can have the same.

C has no way to ask for a parameter's type, so this asks libclang. It uses none of the
reader's results.
"""

from collections.abc import Mapping

from bindsmith.model.items import Callback, Interface, Record, Routine, Variable
from bindsmith.model.types import Named, innermost
from bindsmith.readers.c_header.clang_enums import EXTERN_STORAGE, Decl, Kind
from bindsmith.readers.c_header.cursors import (
    children,
    definition_of,
    name_of,
    spelling_of,
    take,
)
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.routines import transparent_member
from bindsmith.readers.c_header.unit import Unit
from bindsmith.verify.calls import Call, is_inline
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.callee import Prototype
from bindsmith.verify.truth.headers import Headers
from bindsmith.verify.truth.spelling import method_spellings
from bindsmith.verify.truth.types import TrueTypes

_PREFIX = "bindsmith_prototype_"
_POINTERS = (*Kind.POINTERS, Kind.MEMBER_POINTER)
_ATTRIBUTES = {
    2: "stdcall",
    3: "fastcall",
    4: "thiscall",
    10: "ms_abi",
    11: "sysv_abi",
    12: "vectorcall",
}


def header_prototypes(
    subject: Subject, types: TrueTypes, headers: Headers, calls: Mapping[int, Call]
) -> dict[int, Prototype | str]:
    """For each call that the header declares, its prototype, or the reason that there is none."""
    asked = {number: _expressions(types, call) for number, call in calls.items()}
    records = [item for item in subject.known if isinstance(item, Record)]
    # Undefine macros that have a member's name. Keep those with a function's name,
    # which may rename it.
    hidden = {field.c_spelling for record in records for field in record.fields}
    hidden -= {"", *(call.item.c_spelling for call in calls.values())}
    source = headers.includes + "".join(f"#undef {name}\n" for name in hidden)
    source += "".join(
        f"typedef __typeof__({expression}) {_PREFIX}{number}_{at};\n"
        for number, expressions in asked.items()
        for at, expression in enumerate(expressions)
    )
    found: dict[int, Prototype | str] = {
        number: "clang finds no single declaration of that name"
        for number, expressions in asked.items()
        if expressions
    }
    numbers = {id(call.item): number for number, call in calls.items()}
    with Unit(source, headers.arguments) as unit:
        pending: list[tuple[int, CType, str]] = []
        defined = set()
        for cursor in unit.top_level():
            if (
                cursor.kind == Decl.VARIABLE
                and clang.Cursor_getStorageClass(cursor) != EXTERN_STORAGE
            ):
                defined.add(name_of(cursor))
            elif cursor.kind == Decl.TYPEDEF and name_of(cursor).startswith(_PREFIX):
                number = int(name_of(cursor).split("_")[-2])
                type_ = clang.getTypedefDeclUnderlyingType(cursor)
                named = calls[number].symbol and not is_inline(calls[number].item)
                pending.append((number, type_, _symbol(cursor) if named else ""))
        while pending:
            number, type_, symbol = pending.pop()
            call, function = calls[number], function_behind(type_)
            if symbol in defined:
                found[number] = "the header defines it, so no library's is used"
            elif call.routine is None:
                found[number] = Prototype("", (), symbol=symbol)
            elif function.kind in Kind.FUNCTIONS:
                is_member = clang.getCanonicalType(type_).kind == Kind.MEMBER_POINTER
                found[number] = _prototype(call, function, is_member, symbol)
                pending += [
                    (numbers[id(callback)], own, "")
                    for callback, own in _callbacks(subject, call.routine, function)
                    if id(callback) in numbers and numbers[id(callback)] not in found
                ]
    return found


def _expressions(types: TrueTypes, call: Call) -> list[str]:
    """Candidate C expressions that name this call's function or variable in the header."""
    if isinstance(call.item, Interface):
        if not call.method or not call.method.c_spelling:
            return []
        return method_spellings(call.item, call.method.c_spelling)
    if call.routine or isinstance(call.item, Variable):
        return [spelled] if (spelled := types.in_header.get(id(call.item))) else []
    return []


def function_behind(declared: CType) -> CType:
    type_: CType = clang.getCanonicalType(declared)
    while type_.kind in (*_POINTERS, *Kind.ARRAYS):
        inner = (
            clang.getPointeeType if type_.kind in _POINTERS else clang.getElementType
        )
        type_ = clang.getCanonicalType(inner(type_))
    return type_


def parameters_of(function: CType) -> list[CType]:
    count = clang.getNumArgTypes(function)
    written = [clang.getArgType(function, at) for at in range(count)]
    return [transparent_member(clang.getCanonicalType(own)) or own for own in written]


def _prototype(call: Call, function: CType, is_member: bool, symbol: str) -> Prototype:
    params = ("void *",) * is_member + tuple(map(_specifier, parameters_of(function)))
    returns = clang.getCanonicalType(clang.getResultType(function))
    spelled = _specifier(returns)
    has_room = call.method is not None and len(params) == len(call.method.params) + 2
    if has_room := has_room and returns.kind in Kind.POINTERS:
        spelled = f"{_specifier(clang.getPointeeType(returns))} *"
        params = (params[0], spelled, *params[2:])
    return Prototype(
        spelled,
        params,
        function.kind == Kind.PROTOTYPED
        and bool(clang.isFunctionTypeVariadic(function)),
        _ATTRIBUTES.get(clang.getFunctionTypeCallingConv(function), ""),
        has_room,
        symbol,
    )


def _specifier(type_: CType) -> str:
    type_ = clang.getCanonicalType(type_)
    if type_.kind in (*Kind.POINTERS, *Kind.ARRAYS, *Kind.FUNCTIONS):
        return "void *"
    if type_.kind == Kind.ENUM:
        # Only its definition has an integer type, and that may come after this use.
        declaration = clang.getTypeDeclaration(type_)
        type_ = clang.getEnumDeclIntegerType(definition_of(declaration) or declaration)
    spelled = spelling_of(clang.getCanonicalType(type_))
    # ARM's `va_list` is passed as a pointer is, and no source can name its struct.
    if spelled.endswith(("struct __va_list", "std::__va_list")):
        return "void *"
    return "void" if type_.kind == Kind.VOID else f"__typeof__({spelled})"


def _callbacks(
    subject: Subject, routine: Routine, function: CType
) -> list[tuple[Callback, CType]]:
    """Pair each callback in a routine's signature with the header's type.

    A function type that is written in place has no name, and can be found only this
    way.
    """
    described = [routine.returns, *(param.type for param in reversed(routine.params))]
    declared = [clang.getResultType(function), *reversed(parameters_of(function))]
    return [
        (item, own)
        for type_, own in zip(described, declared, strict=False)
        if isinstance(inner := innermost(type_), Named)
        and isinstance(item := subject.index.get(inner), Callback)
    ]


def _symbol(typedef: Cursor) -> str:
    """The symbol of the declaration that a `__typeof__` names, after macros and
    assembler labels.
    """
    cursor = typedef
    while cursor.kind != Decl.REFERENCE and (inside := children(cursor)):
        cursor = inside[-1]
    return take(clang.Cursor_getMangling(clang.getCursorReferenced(cursor)))
