"""A header's content: runs of views that share a template and a condition."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from bindsmith.backends.c import declarations
from bindsmith.backends.c.constants import constant_views, enum_view, name_deprecations
from bindsmith.backends.c.context import Context
from bindsmith.backends.c.descriptors import maker_views
from bindsmith.backends.c.initializers import initializer_views
from bindsmith.backends.c.interfaces import Interfaces
from bindsmith.backends.c.macros import macro_views
from bindsmith.backends.c.names import is_defined_elsewhere
from bindsmith.backends.c.records import LayoutView, record_views
from bindsmith.backends.c.tables import table_view
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Record,
    Variable,
)
from bindsmith.model.walk import of_kinds
from bindsmith.passes.tables import tables_of
from bindsmith.passes.tags import is_tagged


class View(Protocol):
    @property
    def condition(self) -> str:
        """The preprocessor's test for the targets that have it. Empty if all do."""


class Section(Struct, gc=False):
    template: str
    condition: str
    views: list[View]


class Content:
    """What one header declares, and the layouts that it asserts afterwards."""

    def __init__(self) -> None:
        self.sections: list[Section] = []
        #: The layouts to assert, by the condition for their targets.
        self.layouts: dict[str, list[LayoutView]] = {}

    def add(self, kind: str, views: Iterable[View]) -> None:
        template = f"c/{kind}.h.j2"
        last = self.sections[-1] if self.sections else None
        for view in views:
            if not (
                last and last.template == template and last.condition == view.condition
            ):
                self.sections.append(last := Section(template, view.condition, []))
            last.views.append(view)


class Sections:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._interfaces = Interfaces(context)
        # Everything that invents names is built now, since batches may run in any order.
        items = context.package.api.items
        name_deprecations(context, items)
        self._makers = {
            id(record): list(maker_views(context, record))
            for record in (() if context.package.raw else of_kinds(items, (Record,)))
            if is_tagged(record)
        }
        self._initializers = {
            id(record): list(initializer_views(context, record))
            for record in of_kinds(items, (Record,))
            if id(record) in context.package.records_with_defaults
        }
        self._tables = {
            id(table.functions[0]): table_view(context, table)
            for table in tables_of(of_kinds(items, (Function,)), context.index)
        }
        self.method_convention = self._interfaces.convention

    def add_types(
        self, content: Content, pointed_at: Iterable[Item], ordered: Iterable[Item]
    ) -> None:
        """Adds forward declarations, and then definitions."""
        context = self._context
        forwards = (
            declarations.forward_view(context, item)
            for item in pointed_at
            if not is_defined_elsewhere(item)
        )
        unique = {(view.condition, view.name): view for view in forwards}
        content.add("forward", unique.values())
        for item in ordered:
            if not is_defined_elsewhere(item):
                self._define(content, item)

    def _define(self, content: Content, item: Item) -> None:
        context = self._context
        match item:
            case Enum():
                content.add("enum", [enum_view(context, item)])
            case Alias() | Handle():
                content.add("alias", [declarations.alias_view(context, item)])
            case Callback():
                content.add("callback", declarations.callback_views(context, item))
            case Interface():
                content.add("interface", self._interfaces.views(item))
            case Record():
                for view in record_views(context, item):
                    content.add("record", [view])
                    for layout in view.layouts:
                        content.layouts.setdefault(layout.condition, []).append(layout)

    def add_values(self, content: Content, items: list[Item]) -> None:
        """Adds constants, variables, functions and helpers, which follow the types."""
        context = self._context
        constants = of_kinds(items, (Constant,))
        content.add(
            "constant", (v for c in constants for v in constant_views(context, c))
        )
        for variable in of_kinds(items, (Variable,)):
            content.add("variable", declarations.variable_views(context, variable))
        for function in (functions := of_kinds(items, (Function,))):
            if function.body is None:
                content.add("function", declarations.function_views(context, function))
        for function in functions if self._tables else ():
            if table := self._tables.get(id(function)):
                content.add("callback", (entry.type for entry in table.entries))
                content.add("table", [table])
        content.add("macro", macro_views(context, functions))
        for record in of_kinds(items, (Record,)):
            content.add("initializer", self._initializers.get(id(record), ()))
            content.add("descriptor", self._makers.get(id(record), ()))
        for interface in of_kinds(items, (Interface,)):
            if not is_defined_elsewhere(interface):
                content.add("helpers", self._interfaces.views(interface))
