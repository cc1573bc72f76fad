"""Refuses declarations whose ABI differs from what their types say."""

from collections import Counter

from bindsmith.readers.c_header.attributes import attributes_in, unknown_in
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import children, printed, spelling_of
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.options import X86_32, Effect
from bindsmith.readers.c_header.scope import Inexpressible, Scope

_COMPOUND = (Kind.RECORD, Kind.COMPLEX)
_MAY_HOLD_FLOATS = (*Kind.FLOATS, *_COMPOUND, *Kind.VECTORS)


def unknown_attribute(cursor: Cursor, scope: Scope) -> str:
    """The name of an attribute on the declaration that may change its ABI, or an empty string."""
    if scope.ignored and (name := scope.ignored.get(scope.unit.where(cursor))):
        return name
    names = unknown_in(printed(cursor)) if clang.Cursor_hasAttrs(cursor) else []
    return names[0] if names else ""


def require_known_attributes(cursor: Cursor, scope: Scope) -> None:
    if name := unknown_attribute(cursor, scope):
        raise _changed_by(name)


def require_known_origin(function: Cursor, scope: Scope) -> None:
    """Checks the attributes of the typedef or the `typeof` that gives a function its type."""
    pending, seen = [function], set()
    while pending:
        for child in children(pending.pop()):
            if child.kind == Decl.PARAMETER:
                require_known_attributes(child, scope)
            elif child.kind in (Decl.TYPE_REFERENCE, Decl.REFERENCE):
                origin = clang.getCursorReferenced(child)
                type_ = clang.getCanonicalType(clang.getCursorType(origin))
                if type_.kind in Kind.FUNCTIONS and origin.identity not in seen:
                    seen.add(origin.identity)
                    require_known_attributes(origin, scope)
                    pending.append(origin)
            elif child.kind == Decl.PARENTHESES:
                pending.append(child)


def require_usual_call(function: CType, scope: Scope) -> None:
    """Raises if an attribute of a function type, or an option, changes how it is called."""
    function = clang.getCanonicalType(function)
    own = _suspects(function, scope)
    if not own and not scope.options.effects:
        return
    suspects = Counter(own)
    result = clang.getResultType(function)
    count = clang.getNumArgTypes(function)
    parts = [result, *(clang.getArgType(function, n) for n in range(count))]
    for part in parts:
        suspects -= Counter(_suspects(part, scope))
    if suspects:
        raise _changed_by(next(iter(suspects)))
    require_no_option("calls", scope)
    if result.kind in _COMPOUND:
        require_no_option("record results", scope)
    if any(part.kind in _MAY_HOLD_FLOATS for part in parts):
        require_no_option("floats", scope)


def require_no_option(effect: Effect, scope: Scope) -> None:
    if option := scope.options.effects.get(effect):
        raise Inexpressible(f"`{option}` changes the ABI of {effect}")


def _suspects(type_: CType, scope: Scope) -> list[str]:
    """The attributes anywhere in a type that may change a call."""
    text = spelling_of(type_)
    if "__" not in text:
        return []
    names = unknown_in(text)
    if scope.target.classifier in X86_32:
        names += [name for name in attributes_in(text) if name == "regparm"]
    return names


def _changed_by(attribute: str) -> Inexpressible:
    return Inexpressible(f"the attribute `{attribute}` may change its ABI")
