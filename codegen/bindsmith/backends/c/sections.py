"""A header's content, as runs of views that share a template and a condition."""

from collections.abc import Iterable

from msgspec import Struct

from bindsmith.backends.c import declarations
from bindsmith.backends.c.constants import constant_views, enum_view, name_deprecations
from bindsmith.backends.c.context import Context
from bindsmith.backends.c.descriptors import maker_views
from bindsmith.backends.c.interfaces import Interfaces, InterfaceView
from bindsmith.backends.c.names import is_defined_elsewhere
from bindsmith.backends.c.records import record_views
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
from bindsmith.passes.tags import is_tagged


class Section(Struct, gc=False):
    template: str
    condition: str
    views: list[object]


class Sections:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._interfaces = Interfaces(context)
        self._interface_views: dict[int, list[tuple[str, InterfaceView]]] = {}
        # What invents names is settled here, before the batches go their own ways.
        items = context.package.api.items
        name_deprecations(context, items)
        self._makers = {
            id(record): list(maker_views(context, record))
            for record in (() if context.package.raw else of_kinds(items, (Record,)))
            if is_tagged(record)
        }
        self.method_convention = self._interfaces.convention

    def types(
        self, pointed_at: Iterable[Item], ordered: Iterable[Item]
    ) -> list[Section]:
        """Forward declarations, then definitions."""
        context = self._context
        sections: list[Section] = []
        forwards = (
            declarations.forward_view(context, item)
            for item in pointed_at
            if not is_defined_elsewhere(item)
        )
        unique = {(test, view.text): (test, view) for test, view in forwards}
        _add(sections, "declaration", unique.values())
        for item in ordered:
            if is_defined_elsewhere(item):
                continue
            condition = context.condition_of(item)
            if type(item) is Enum:
                _add(sections, "enum", [(condition, enum_view(context, item))])
            elif type(item) is Alias or type(item) is Handle:
                view = declarations.alias_view(context, item)
                _add(sections, "declaration", [(condition, view)])
            elif type(item) is Callback:
                _add(
                    sections, "declaration", declarations.callback_views(context, item)
                )
            elif type(item) is Record:
                _add(sections, "record", record_views(context, item))
            elif type(item) is Interface:
                views = self._interface_views[id(item)] = [
                    *self._interfaces.views(item)
                ]
                _add(sections, "interface", views)
        return sections

    def values(self, items: list[Item]) -> list[Section]:
        """Constants, variables, functions and helpers, which follow the items' `types`."""
        context = self._context
        sections: list[Section] = []
        _add(
            sections, "constant", constant_views(context, of_kinds(items, (Constant,)))
        )
        others = [item for item in items if type(item) is not Constant]
        for variable in of_kinds(others, (Variable,)):
            _add(
                sections, "declaration", declarations.variable_views(context, variable)
            )
        for function in of_kinds(others, (Function,)):
            _add(
                sections, "declaration", declarations.function_views(context, function)
            )
        for record in of_kinds(others if self._makers else (), (Record,)):
            _add(sections, "descriptor", self._makers.get(id(record), ()))
        for interface in of_kinds(others, (Interface,)):
            if not is_defined_elsewhere(interface):
                _add(sections, "helpers", self._interface_views.pop(id(interface)))
        return sections


def _add(
    sections: list[Section], kind: str, views: Iterable[tuple[str, object]]
) -> None:
    template = f"c/{kind}.h.j2"
    last = sections[-1] if sections and sections[-1].template == template else None
    for condition, view in views:
        if last is None or last.condition != condition:
            sections.append(last := Section(template, condition, []))
        last.views.append(view)
