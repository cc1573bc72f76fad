"""Views of the tables that a loader fills, each a struct with a method for each function."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes
from bindsmith.backends.rust.interfaces import WrapperView
from bindsmith.backends.rust.signatures import Signature
from bindsmith.backends.rust.text import string_literal
from bindsmith.backends.rust.wrappers import wrapper_of
from bindsmith.model.items import Function
from bindsmith.model.names import unused_name
from bindsmith.model.targets import TARGETS, Targets
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.ownership import with_usable_destructors
from bindsmith.passes.tables import loader_of, owner_of


class Entry(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    symbol: str
    abi: str
    signature: Signature


class TableView(Struct, frozen=True):
    cfg: str
    name: str
    #: The type of the handle that it belongs to.
    owner: str
    loader: str
    constructor: str
    #: The constructor's locals.
    handle: str
    find: str
    symbol: str
    entries: list[Entry]
    methods: list[WrapperView]


class Tables:
    """Gathers a module's tables, a function at a time."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        #: The key of each of these is the loader's name.
        self._first: dict[str, Function] = {}
        self._entries: dict[str, list[Entry]] = {}
        self._methods: dict[str, list[WrapperView]] = {}

    def add_entry(self, function: Function, abi: str, raw: Signature, cfg: str) -> None:
        name, symbol = self._unit.names.values[function.name], function.symbol
        self._first.setdefault(function.loader, function)
        entry = Entry(cfg, name, symbol or function.name, abi, raw)
        self._entries.setdefault(function.loader, []).append(entry)

    def add_method(
        self, function: Function, plan: CallPlan, raw: Signature, targets: Targets
    ) -> None:
        unit = self._unit
        # An owner cannot reach the table to find its destructor, so the result stays a bare handle.
        plan = with_usable_destructors(plan, targets, lambda f, *_: not f.loader)
        call = wrapper_of(unit, function, plan, raw.names, targets)
        name = unit.names.values[function.name]
        link = f"[`{name.removeprefix('r#')}()`]"
        doc = [
            f"Calls {link} through this table, and panics if the table lacks it.",
            "",
            "# Safety",
            "",
            "That function's rules apply. The handle must be this table's or a descendant of it.",
        ]
        missing = f"{function.loader} found no {function.symbol or function.name}"
        above = Attributes(doc, unit.cfg(targets), function.deprecated)
        callee = f"self.{name}.expect({string_literal(missing)})"
        method = WrapperView(above, name, True, call, callee)
        self._methods.setdefault(function.loader, []).append(method)

    def views(self) -> list[TableView]:
        unit, views, taken = self._unit, [], set[str]()
        for key, first in self._first.items():
            entries, loader = self._entries[key], loader_of(first, unit.index)
            name = unit.names.generic(f"{owner_of(first, unit.index).name}Table")
            taken.add(name := unused_name(name, taken))
            rows = {t for f, on in unit.each(Function) if f.name == key for t in on}
            view = TableView(
                cfg=unit.cfg(tuple(target for target in TARGETS if target in rows)),
                name=name,
                owner=unit.spell.parameter(loader.params[0].type),
                loader=unit.names.values[key],
                constructor=unused_name("load", {entry.name for entry in entries}),
                handle=unit.names.local("handle"),
                find=unit.names.local("find"),
                symbol=unit.names.local("symbol"),
                entries=entries,
                methods=self._methods.get(key, []),
            )
            views.append(view)
        return views
