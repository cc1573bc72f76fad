"""Views of what a library written in Rust defines: its objects, functions and variables."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import TypeVar

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Package
from bindsmith.backends.rust.closures import closure_obstacle
from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.docs import Attributes, attributes
from bindsmith.backends.rust.exports.arguments import TableView, table_view
from bindsmith.backends.rust.exports.functions import (
    ExportView,
    FaultMethod,
    Functions,
    Left,
)
from bindsmith.backends.rust.names import UNUSABLE, ModuleNames, escape
from bindsmith.model.items import Function, Handle, Item, Variable
from bindsmith.model.targets import Target
from bindsmith.model.walk import of_kinds
from bindsmith.passes.exports.handles import ManagedHandles
from bindsmith.passes.exports.plans import ExportPlanner
from bindsmith.passes.written_order import in_written_order

Symbol = TypeVar("Symbol", Function, Variable)

#: No module of an API can have this name.
_OWN_MODULE = "-export"
_TABLE_PIECES = {"gates", "given", "inboxes", "tables"}


class VariableView(Struct, frozen=True):
    attributes: Attributes
    name: str
    symbol: str
    type: str


class Library:
    def __init__(self, crate: Crate, module: str) -> None:
        """`module` is the name of the `export` module in the crate's root."""
        self.module, self.unit = module, _unit_apart(crate)
        package, unit = crate.package, self.unit
        self._scope = Scope(UNUSABLE, {item.name for item in package.api.items})
        self._names: dict[tuple[str, str], str] = {}
        #: The symbols that Rust cannot define, which the library's author must supply.
        self.left: list[Left] = []
        items = in_written_order(package.api)
        own = list(_exported(of_kinds(items, (Function,)), package))
        handles = ManagedHandles(of_kinds(items, (Handle,)), own, unit.index)
        planner = ExportPlanner(
            handles,
            own,
            unit.index,
            lambda call, f: not closure_obstacle(unit, call, package.targets_of(f)),
        )
        self.tables: list[TableView] = [
            table_view(unit, each) for each in handles.by_name.values()
        ]
        #: Whether one thread may leave the closing of an object to another.
        self.has_jobs = any(h.threads != "shared" for h in handles.by_name.values())
        self.reporter = self._scope.invent("on_fault")
        views = Functions(unit, handles, planner, own, self._scope)
        self.functions: list[ExportView] = [
            view for each in own for view in views.of(each, self._name(each), self.left)
        ]
        self.faults: list[FaultMethod] = list(views.faults.values())
        self.late_closes = views.late_closes
        self.variables = [
            view
            for each in _exported(of_kinds(items, (Variable,)), package)
            if (view := self._variable(each))
        ]
        needed = views.pieces | (_TABLE_PIECES if self.tables else set())
        #: The files of `templates/rust/exports/runtime` that it needs.
        self.pieces = ["calls", *sorted(needed)]
        self.other_crates = sorted(
            {path.split("::")[1] for path, _ in crate.dependencies.homes.values()}
        )
        unit.runtime.use("pointers")
        self.has_com = package.has_interfaces
        if self.has_com:
            unit.runtime.use("com")
        self.has_hresult = "hresult" in unit.runtime.used

    def _name(self, item: Item) -> str:
        """The item's name in the trait, which holds the items of all modules."""
        if (key := (item.module, item.name)) not in self._names:
            self._names[key] = escape(self._scope.claim(item.name))
        return self._names[key]

    def _variable(self, variable: Variable) -> VariableView | None:
        unit = self.unit
        if variable.thread_local:
            reason = "stable Rust cannot export a thread-local variable"
            self.left.append(Left(self._name(variable), reason))
            return None
        return VariableView(
            attributes(variable, unit.cfg(unit.crate.package.targets_of(variable))),
            self._name(variable),
            variable.symbol or variable.name,
            unit.spell.qualified(variable.type, variable.qualifiers),
        )


def _unit_apart(crate: Crate) -> Unit:
    """A unit with no names of its own, so that it spells every item with its full path."""
    crate = copy(crate)
    crate.names = copy(crate.names)
    crate.names.of = {**crate.names.of, _OWN_MODULE: ModuleNames([], [], {})}
    return Unit(crate, _OWN_MODULE)


def _exported(items: Iterable[Symbol], package: Package) -> Iterator[Symbol]:
    """The items that this library must define. If two share a symbol, the first one is used."""
    served: dict[str, set[Target]] = {}
    for item in items:
        if type(item) is Function and (item.inline or item.body is not None):
            continue
        if package.library_of(item) == package.api.library:
            targets = served.setdefault(item.symbol or item.name, set())
            if not targets.issuperset(item.targets):
                targets.update(item.targets)
                yield item
