"""Whether the metadata shows that no argument can make a call touch memory wrongly."""

from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Enum, Function, Interface, Record, Routine
from bindsmith.model.types import Named, Primitive, Type, Vector, element_of
from bindsmith.passes.calls.plan import Argument, Call

# An integer of a pointer's size is often an address, and `void` says nothing at all.
_MAY_HIDE_ADDRESSES = ("usize", "isize", "void", "va_list")


class Safety:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._plain: dict[Named, bool] = {}

    def of_call(
        self, routine: Routine, call: Call, owner: Interface | None = None
    ) -> bool:
        """`owner` is a method's interface. Without references, it may be gone."""
        if owner and not self._index.is_counted(owner):
            return False
        if type(routine) is Function and routine.variadic:
            return False
        if routine.safe is not None:
            return routine.safe
        if type(routine) is Function and routine.extensions:
            return False
        return all(map(self._is_safe, call.arguments))

    def of_values(self, function: Function, types: list[Type]) -> bool:
        """For a checked array call, which passes these on as they are."""
        if function.safe is not None:
            return function.safe
        return all(map(self._is_plain_data, types))

    def _is_safe(self, argument: Argument) -> bool:
        if argument.role in ("length", "zero", "iid", "result", "request", "string"):
            return True
        if argument.interface:
            return self._index.is_counted(argument.interface) and not argument.mutable
        if argument.role == "reference" and not argument.param.direction:
            return False
        return self._is_plain_data(argument.type)

    def _is_plain_data(self, type_: Type) -> bool:
        """Whether every value is as good as any other: it holds no pointer or handle."""
        root = element_of(type_)
        if type(root) is not Named:
            return _is_number(root)
        if root not in self._plain:
            self._plain[root] = self._search(root)
        return self._plain[root]

    def _search(self, root: Named) -> bool:
        pending, seen = [root], {root}
        while pending:
            for item in self._index.definitions(pending.pop()):
                held: list[Type]
                if isinstance(item, Record):
                    if any(isinstance(f.length, str) or f.array for f in item.fields):
                        return False
                    held = [element_of(field.type) for field in item.fields]
                elif isinstance(item, Alias | Enum):
                    held = [element_of(item.type)]
                else:
                    return False
                for type_ in held:
                    if not isinstance(type_, Named):
                        if not _is_number(type_):
                            return False
                    elif type_ not in self._plain and type_ not in seen:
                        seen.add(type_)
                        pending.append(type_)
                    elif not self._plain.get(type_, True):
                        return False
        self._plain |= dict.fromkeys(seen, True)
        return True


def _is_number(type_: Type) -> bool:
    if type(type_) is Primitive:
        return type_.name not in _MAY_HIDE_ADDRESSES
    return type(type_) is Vector
