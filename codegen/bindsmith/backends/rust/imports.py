"""Views of what a library exports: functions and variables."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.rust import macros
from bindsmith.backends.rust.arrays import ArrayWrapperView, array_wrapper
from bindsmith.backends.rust.closures import closure_obstacle
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import (
    Attributes,
    attributes,
    call_safety,
    parameter_sections,
)
from bindsmith.backends.rust.interfaces import WrapperView
from bindsmith.backends.rust.linking import Link, ordinal_of
from bindsmith.backends.rust.macros import MacroView
from bindsmith.backends.rust.signatures import Signature, signature_of
from bindsmith.backends.rust.tables import Tables
from bindsmith.backends.rust.unowned import ownership_section
from bindsmith.backends.rust.wrappers import wrapper_of
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Function, Variable
from bindsmith.model.targets import TARGETS, Targets
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import Status


class Symbol(Struct, frozen=True, gc=False):
    name: str
    ordinal: int | None
    #: Whether the Rust name differs from the symbol.
    is_renamed: bool
    #: The runtime's static that loads its library, with the `dynamic` feature.
    library: str


class FunctionView(Struct, frozen=True, gc=False):
    kind: ClassVar[str] = "function"
    #: These have no `cfg`, since the `extern` block has one for all its items.
    attributes: Attributes
    cfg: str
    name: str
    symbol: Symbol
    abi: str
    signature: Signature
    is_safe: bool


class VariableView(Struct, frozen=True, gc=False):
    kind: ClassVar[str] = "variable"
    attributes: Attributes
    cfg: str
    name: str
    symbol: Symbol
    type: str
    is_const: bool
    #: Whether it is volatile or atomic, and so is written through a shared reference.
    is_cell: bool


class Block(Struct, frozen=True, gc=False):
    """An `extern` block. The `cfg` is on the block, as some targets reject the ABI string."""

    cfg: str
    link: Link | None
    abi: str
    #: Whether it declares the shim's functions, which are linked even with `dynamic`.
    is_shim: bool
    items: list[VariableView | FunctionView] = []


class Reexport(Struct, frozen=True, gc=False):
    """An item of `raw` that needs no wrapper."""

    cfg: str
    name: str


class Imports:
    def __init__(self, unit: Unit) -> None:
        self._unit, self._package = unit, unit.crate.package
        self._blocks: dict[tuple[str | None, str, str], Block] = {}
        self.wrappers: list[WrapperView] = []
        self.array_wrappers: list[ArrayWrapperView] = []
        self.reexports: list[Reexport] = []
        self.macros: list[MacroView] = []
        #: What the `dynamic` feature loads.
        self.functions: list[FunctionView] = []
        self.variadics: list[FunctionView] = []
        self.variables: list[VariableView] = []
        #: The libraries that `dynamic` loads, and the modules whose functions the wrappers call.
        self.libraries: set[str] = set()
        self.called: set[str] = set()
        self._tables = Tables(unit)
        for variable, targets in unit.each(Variable):
            self._add_variable(variable, targets)
        for function, targets in unit.each(Function):
            self._add_function(function, targets)
        self.tables = self._tables.views()
        self.blocks = list(self._blocks.values())
        self.shim_blocks = [block for block in self.blocks if block.is_shim]
        #: The variables alone, which are declared even with `dynamic`.
        self.variable_blocks = [
            replace(block, items=[i for i in block.items if type(i) is VariableView])
            for block in self.blocks
            if type(block.items[0]) is VariableView
        ]
        self.is_loadable = bool(self.libraries)
        if self.is_loadable:
            unit.runtime.use("dynamic")

    def _add_variable(self, variable: Variable, targets: Targets) -> None:
        unit = self._unit
        if variable.thread_local:
            reason = "stable Rust cannot import a thread-local variable"
            unit.skip(variable.name, reason, targets)
            return
        view = VariableView(
            attributes(variable),
            unit.cfg(targets),
            unit.names.values[variable.name],
            self._symbol(variable),
            unit.spell.qualified(variable.type, variable.qualifiers),
            variable.const,
            bool(unit.index.qualifiers(variable.type, variable.qualifiers)),
        )
        self._block(variable, "C", view.cfg).items.append(view)
        self.variables.append(view)
        self.reexports.append(Reexport(view.cfg, view.name))

    def _add_function(self, function: Function, targets: Targets) -> None:
        unit = self._unit
        plan = self._package.plan_of(function, targets)
        # The raw declaration can be safe only if the function needs no wrapper.
        is_direct = self._is_direct(function, plan, targets)
        is_safe = is_direct and unit.crate.is_safe(function, plan)
        if function.body is not None and is_direct:
            is_safe |= macros.is_pure(unit, function, targets)
        safety = [] if is_safe else self._safety(function, None)
        owning = ownership_section(unit, function, targets) if function.variadic else []
        above = attributes(function, "", parameter_sections(function), owning, safety)
        name, usable = unit.names.values[function.name], set[object]()
        for flavour, served in unit.crate.abi.flavours(function, targets).items():
            if flavour.obstacle:
                unit.skip(function.name, flavour.obstacle, served)
                continue
            raw = signature_of(unit, function)
            if function.body is not None:
                usable.update(self._add_macro(function, above, raw, is_safe, served))
                continue
            usable.update(served)
            symbol = self._symbol(function)
            view = FunctionView(
                above, unit.cfg(served), name, symbol, flavour.abi, raw, is_safe
            )
            self._block(function, view.abi, view.cfg).items.append(view)
            if function.loader:
                self._tables.add_entry(function, view.abi, raw, view.cfg)
            if not function.inline:
                (self.variadics if function.variadic else self.functions).append(view)
        if usable:
            targets = tuple(target for target in TARGETS if target in usable)
            arrays = len(self.array_wrappers)
            self._wrap(function, plan, raw, targets)
            is_plain = len(self.array_wrappers) == arrays and not function.noreturn
            if (
                function.loader
                and is_plain
                and not closure_obstacle(unit, plan, targets)
            ):
                self._tables.add_method(function, plan, raw, targets)

    def _add_macro(
        self,
        function: Function,
        above: Attributes,
        raw: Signature,
        is_safe: bool,
        targets: Targets,
    ) -> Targets:
        """Add a function that has a body. Return the targets where Rust can make its calls."""
        unit = self._unit
        targets = macros.callable_on(unit, function, targets)
        name = unit.names.values[function.name]
        for body, served in macros.bodies_of(
            unit, function, raw.names, targets
        ).items():
            self.macros.append(
                MacroView(above, unit.cfg(served), name, raw, body, is_safe)
            )
        return targets

    def _wrap(
        self, function: Function, plan: CallPlan, raw: Signature, targets: Targets
    ) -> None:
        unit, crate = self._unit, self._unit.crate
        name, cfg = unit.names.values[function.name], unit.cfg(targets)
        if function.last_error and not self._package.raw:
            unit.runtime.use("hresult")
        if checked := self._package.array_call_of(
            function,
            unit.skipped,
            "rust",
            has_shapes=False,
            can_call=crate.abi.can_call,
        ):
            self.array_wrappers.append(array_wrapper(unit, function, checked, raw, cfg))
            self.called.update(map(crate.modules.home, checked.destructors))
        elif obstacle := closure_obstacle(unit, plan, targets):
            unit.skip(function.name, obstacle, targets)
            self.reexports.append(Reexport(cfg, name))
        elif (
            self._is_direct(function, plan, targets)
            or function.variadic
            or function.noreturn
        ):
            if function.variadic and plan.destructors:
                reason = (
                    "its result has no owner, as Rust cannot wrap a variadic call;"
                    " pass the result to `Owned::new`"
                )
                unit.skip(function.name, reason, targets)
            elif type(plan.failure) is Status:
                reason = "it returns its bare status, as Rust cannot wrap this call"
                unit.skip(function.name, reason, targets)
            self.reexports.append(Reexport(cfg, name))
        else:
            self.wrappers.append(self._wrapper(function, plan, raw, targets))
            if function.safe and (other := self._plan_with_twins(function, plan)):
                view = self._wrapper(function, other, raw, targets)
                second = unit.names.unused_value(f"{function.name}_ref")
                self.wrappers.append(replace(view, name=second, callee=f"raw::{name}"))
            self.called.update(map(crate.modules.home, plan.needs))
            self.called.update(map(crate.modules.home, plan.closure_functions))

    def _wrapper(
        self, function: Function, plan: CallPlan, raw: Signature, targets: Targets
    ) -> WrapperView:
        unit = self._unit
        call = wrapper_of(unit, function, plan, raw.names, targets)
        docs = parameter_sections(function, (a.usage for a in call.arguments))
        is_safe = unit.crate.is_safe(function, plan)
        safety = [] if is_safe else self._safety(function, plan)
        above = attributes(function, unit.cfg(targets), docs, safety)
        return WrapperView(above, unit.names.values[function.name], not is_safe, call)

    def _plan_with_twins(self, function: Function, plan: CallPlan) -> CallPlan | None:
        borrowing = self._package.model.borrowing
        return None if self._package.raw else borrowing.second_plan(function, plan)

    def _is_direct(self, function: Function, plan: CallPlan, targets: Targets) -> bool:
        """Whether the function needs no wrapper, because the raw declaration does the same."""
        if not (plan.is_plain and self._unit.crate.keeps_closures):
            return plan.is_plain
        # Any call into the library may run a kept closure, whose panic must then resume.
        return function.body is not None and macros.is_pure(
            self._unit, function, targets
        )

    def _safety(self, function: Function, plan: CallPlan | None) -> list[str]:
        """The `# Safety` section of a wrapper or, if `plan` is None, of the raw declaration."""
        plan = plan or self._package.raw_plan_of(function)
        obligations = self._package.safety.obligations.of_call(function, plan)
        return call_safety(function, obligations)

    def _library(self, item: Function | Variable) -> str | None:
        """The library that exports the item. None stands for the shim."""
        is_inline = type(item) is Function and item.inline
        return None if is_inline else self._package.library_of(item)

    def _symbol(self, item: Function | Variable) -> Symbol:
        """The item's symbol. This also records that `dynamic` may load the item's library."""
        if (library := self._library(item)) is None:
            assert isinstance(item, Function)
            name, ordinal, static = shim_symbol(self._package.api, item), None, ""
        else:
            self.libraries.add(library)
            name, ordinal = item.symbol or item.name, ordinal_of(item, library)
            static = self._unit.crate.libraries.statics[library]
        in_rust = self._unit.names.values[item.name].removeprefix("r#")
        return Symbol(name, ordinal, name != in_rust, static)

    def _block(self, item: Function | Variable, abi: str, cfg: str) -> Block:
        library = self._library(item)
        if (library, abi, cfg) not in self._blocks:
            link = self._unit.crate.libraries.link(library) if library else None
            self._blocks[library, abi, cfg] = Block(cfg, link, abi, library is None)
        return self._blocks[library, abi, cfg]
