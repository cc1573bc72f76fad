"""The signatures that an overlay gives to a header's macros."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Constant, Function, Handle, Item
from bindsmith.model.overlay import Initializer
from bindsmith.model.types import Named, Type, innermost
from bindsmith.model.walk import of_kinds
from bindsmith.passes.macros.renaming import following_parameters


def as_macros(added: Sequence[Item], api: Api) -> tuple[Item, ...]:
    """Treat an overlay's function as the signature of the macro of the same name.

    That does not apply if it has its own `body`, `symbol` or `library`. The function keeps the
    macro's body if there is one, and otherwise goes through the shim.
    """
    unbound = {head.partition("(")[0] for head in api.macros if "(" in head}
    bound = {f.name: f for f in of_kinds(api.items, (Function,)) if f.body is not None}

    def as_macro(item: Item) -> Item:
        if type(item) is not Function or item.body or item.symbol or item.library:
            return item
        old = None if item.macro else bound.get(item.name)
        if old and len(old.params) == len(item.params) and not item.variadic:
            pairs = zip(old.params, item.params, strict=True)
            old = following_parameters(old, {a.name: b.name for a, b in pairs})
            return replace(item, body=old.body, inline=False)
        return replace(item, macro=True) if old or item.name in unbound else item

    return tuple(map(as_macro, added))


def check_initializers(given: Sequence[Initializer], api: Api, log: Log) -> None:
    """Report each entry of `initializers` that the header reader could not make a constant of."""
    constants = {c.name for c in of_kinds(api.items if given else (), (Constant,))}
    for each in given:
        if each.name not in constants:
            message = f"`{each.name}` is not a macro that initialises a `{each.type}`"
            hint = "name a macro in braces, and a struct or an array type of its header"
            log.error(each.place, message, hint)


def through_shim(api: Api) -> Api:
    """Make each function with `macro: true` an inline function, and record the C names of its types."""
    index = Index(api.items)

    def c_name(type_: Type) -> str:
        """C's name for the record or callback in a type, if it differs.

        The shim spells other types itself.
        """
        seen, inner = set(), innermost(type_)
        while type(inner) is Named and inner not in seen:
            seen.add(inner)
            item = next(iter(index.definitions(inner)), None)
            if not isinstance(item, Alias | Handle):
                return item.c_spelling if item and item.c_spelling != item.name else ""
            inner = innermost(item.type)
        return ""

    def prepared(function: Function) -> Function:
        types = [*(param.type for param in function.params), function.returns]
        names = function.c_names or tuple(map(c_name, types))
        names = names if any(names) else ()
        return replace(function, inline=True, c_names=names, c_spelling="")

    items = (prepared(i) if type(i) is Function and i.macro else i for i in api.items)
    bound = {f.symbol or f.name for f in of_kinds(api.items, (Function,)) if f.macro}
    rest = tuple(head for head in api.macros if head.partition("(")[0] not in bound)
    return replace(api, items=tuple(items), macros=rest)
