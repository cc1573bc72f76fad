"""The functions that free something. Passing a value to one closes that value's owner."""

from collections.abc import Iterator
from typing import Literal

from bindsmith.backends.package import Package
from bindsmith.model.expressions import calls_in, forwarded_to, passed_name
from bindsmith.model.items import Function, Handle, Interface, Record, Routine
from bindsmith.model.types import Named, Pointer, Type
from bindsmith.passes.calls.destructors import destructor_of, takes_address

#: A destructor takes the value itself, or the value's address.
Frees = Literal["value", "address"]


class Destructors:
    """Finds a package's destructors. It compares symbols, so an alias of one counts too."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._by_symbol: dict[tuple[str, str], Frees] = {}
        for type_, destructor in () if package.raw else _uses(package):
            if takes_address(type_, destructor, package.index):
                self._by_symbol[self._symbol(destructor)] = "address"
            else:
                self._by_symbol.setdefault(self._symbol(destructor), "value")

    def __bool__(self) -> bool:
        return bool(self._by_symbol)

    def frees(self, function: Function) -> Frees | None:
        """How a function takes what it frees, or None if it is not a destructor."""
        if len(function.params) != 1 or function.variadic:
            return None
        if own := self._by_symbol.get(self._symbol(function)):
            return own
        return next((frees for _, frees in self.freed_by(function).values()), None)

    def freed_by(self, macro: Function) -> dict[int, tuple[str, Frees]]:
        """The parameters that a macro passes to a destructor, by position.

        Each maps to the destructor's symbol and how that takes it. A `consumed` parameter is
        left out.
        """
        freed: dict[str, tuple[str, Frees]] = {}
        for call in calls_in(macro.body) if macro.body else ():
            for callee in self._package.index.functions_meant(call.function, macro):
                taken, symbol = self.freed_by(callee), self._symbol(callee)
                if len(callee.params) == 1 and symbol in self._by_symbol:
                    taken = {0: (symbol[1], self._by_symbol[symbol])}
                for position, how in taken.items():
                    freed[passed_name(call.arguments[position])] = how
        return {
            position: freed[param.name]
            for position, param in enumerate(macro.params if freed else ())
            if param.name in freed and not param.consumed
        }

    def _symbol(self, function: Function) -> tuple[str, str]:
        if name := forwarded_to(function.body, [p.name for p in function.params]):
            function = self._package.index.functions_meant(name, function)[0]
        return self._package.library_of(function), function.symbol or function.name


def _uses(package: Package) -> Iterator[tuple[Type, Function]]:
    """Each destructor, with a type that it frees."""
    index = package.index
    for handle in package.of_kind(Handle):
        for function in index.functions_meant(handle.free, handle):
            if len(function.params) == 1:
                yield Named(handle.name, handle.module), function
    for record in package.of_kind(Record):
        for name in record.free_parts:
            for function in index.functions_meant(name, record):
                if len(function.params) == 1:
                    yield function.params[0].type, function
    routines: list[Routine] = [*package.of_kind(Function)]
    routines += [m for each in package.of_kind(Interface) for m in each.methods]
    for routine in routines:
        results = [(routine.returns, routine.free)] if routine.free else []
        for param in routine.params:
            if param.free and type(pointer := index.unalias(param.type)) is Pointer:
                results.append((pointer.target, param.free))
        for type_, name in results:
            if destructor := destructor_of(type_, name, routine, index):
                yield type_, destructor
