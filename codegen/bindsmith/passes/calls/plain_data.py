"""Plain data: types whose every value is harmless to hand to a library."""

from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Enum, Field, Record
from bindsmith.model.types import Named, Primitive, Type, Vector, element_of

# A pointer-sized integer is often an address, and `void` could be anything.
_MAY_HIDE_ADDRESSES = ("usize", "isize", "void", "va_list")


class PlainData:
    """The set of plain data types: `type in plain_data` if it holds no pointer, handle or length."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[Named, bool] = {}

    def __contains__(self, type_: Type) -> bool:
        root = element_of(type_)
        if type(root) is not Named:
            return _is_number(root)
        if root not in self._known:
            self._known[root] = self._search(root)
        return self._known[root]

    def _search(self, root: Named) -> bool:
        pending, seen = [root], {root}
        while pending:
            for item in self._index.definitions(pending.pop()):
                held: list[Type]
                if isinstance(item, Record) and not any(
                    map(_bounds_memory, item.fields)
                ):
                    held = [element_of(field.type) for field in item.fields]
                elif isinstance(item, Alias | Enum):
                    held = [element_of(item.type)]
                else:
                    return False
                for type_ in held:
                    if not isinstance(type_, Named):
                        if not _is_number(type_):
                            return False
                    elif type_ not in self._known and type_ not in seen:
                        seen.add(type_)
                        pending.append(type_)
                    elif not self._known.get(type_, True):
                        return False
        self._known |= dict.fromkeys(seen, True)
        return True


def _bounds_memory(field: Field) -> bool:
    """Whether a value in the record decides how far the library reads or writes."""
    has_counter = isinstance(field.length, str) or isinstance(field.byte_length, str)
    return has_counter or field.array or field.string or field.default == "sizeof"


def _is_number(type_: Type) -> bool:
    if type(type_) is Primitive:
        return type_.name not in _MAY_HIDE_ADDRESSES
    return type(type_) is Vector
