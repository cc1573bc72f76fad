"""Views of the tables that a loader fills, each a struct of function pointers."""

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.declarations import (
    CallbackView,
    if_callable,
    parameter_names,
    signature_of,
)
from bindsmith.model.items import Function
from bindsmith.model.names import unused_name
from bindsmith.model.targets import TARGETS
from bindsmith.passes.tables import Table


class Entry(Struct, frozen=True, gc=False):
    name: str
    symbol: str
    #: The typedef of a pointer to it.
    type: CallbackView


class TableView(Struct, frozen=True, kw_only=True):
    condition: str
    name: str
    #: The generated function that fills the table, and the API's loader that it calls.
    load: str
    loader: str
    #: The name of the table's handle, as a member and as a parameter, and its declaration.
    handle: str
    handle_declaration: str
    #: The parameter for the table.
    table: str
    entries: list[Entry]


def table_view(context: Context, table: Table) -> TableView:
    names, loader = context.names, table.loader
    entries = [_entry(context, function) for function in table.functions]
    taken = {names.of_value(loader), *(entry.name for entry in entries)}
    handle = unused_name("handle", taken, names.reserved_for_params)
    variants = context.index.functions_meant(loader.name, loader)
    targets = tuple(t for t in TARGETS if any(t in each.targets for each in variants))
    name = names.invent(loader, f"{table.owner.name}Table")
    return TableView(
        condition=if_callable(loader, context.condition(targets)),
        name=name,
        load=names.invent(loader, f"{name}_load"),
        loader=names.of_value(loader),
        handle=handle,
        handle_declaration=context.types.declare(loader.params[0].type, handle),
        table=unused_name("table", taken, names.reserved_for_params),
        entries=entries,
    )


def _entry(context: Context, function: Function) -> Entry:
    typedef = CallbackView(
        condition=if_callable(function, context.condition_of(function)),
        name=context.names.invent(function, f"PFN_{function.name}"),
        doc="",
        deprecated=None,
        signature=signature_of(context, function, parameter_names(context, function)),
    )
    name = context.names.of_value(function)
    return Entry(name, function.symbol or function.name, typedef)
