"""Views of what a library exports: functions and variables."""

from msgspec import Struct

from bindsmith.backends.rust.arrays import ArrayWrapper
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.linking import link_attributes, ordinal_of
from bindsmith.backends.rust.safety_docs import call_safety
from bindsmith.backends.rust.signatures import raw_function, signature_of
from bindsmith.backends.rust.text import attributes, string_literal
from bindsmith.backends.rust.wrappers import wrap
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Function, Variable
from bindsmith.model.targets import TARGETS, Targets


class Block(Struct, frozen=True, gc=False):
    """An `extern` block. Each declaration has its attributes."""

    links: tuple[str, ...]
    abi: str
    declarations: list[tuple[str, str]]
    #: The shim is linked even when libraries are loaded at run time.
    is_shim: bool


class Imports:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._blocks: dict[tuple[str | None, str, str], Block] = {}
        #: The `cfg` attributes and the name of each that has no wrapper.
        self.plain: list[tuple[str, str]] = []
        #: Attributes, qualifier, name, and the signature, opening and closing.
        self.wrappers: list[tuple[str, str, str, str, str, str]] = []
        #: For the `loaded` macro: attributes, a declaration, its library and its symbol.
        self.loaded: dict[str, list[tuple[str, str, str, str]]] = {
            "functions": [],
            "variadics": [],
            "variables": [],
        }
        #: Those that are loaded, and the modules whose functions wrappers call.
        self.libraries: set[str] = set()
        self.called: set[str] = set()
        for variable, targets in unit.each(Variable):
            self._add_variable(variable, targets)
        for function, targets in unit.each(Function):
            self._add_function(function, targets)
        self.blocks = list(self._blocks.values())
        self.shim_blocks = [block for block in self.blocks if block.is_shim]
        self.is_loadable = any(self.loaded.values())
        if self.is_loadable:
            unit.runtime.use("dynamic")

    def _add_variable(self, variable: Variable, targets: Targets) -> None:
        unit = self._unit
        if variable.thread_local:
            reason = "stable Rust cannot import a thread-local variable"
            unit.skip(variable.name, reason, targets)
            return
        name = unit.names.values[variable.name]
        type_ = unit.spell.qualified(variable.type, variable.qualifiers)
        # A cell is written through a shared reference.
        is_cell = unit.index.qualifiers(variable.type, variable.qualifiers)
        keyword = "static" if variable.const or is_cell else "static mut"
        pointer = "*const" if variable.const else "*mut"
        condition = unit.cfg(targets)
        self._link(variable, "C", condition, f"{keyword} {name}: {type_}")
        self._load(variable, "variables", condition, f"{name}: {pointer} {type_}")
        self.plain.append((f'{condition}#[cfg(not(feature = "dynamic"))]\n', name))

    def _add_function(self, function: Function, targets: Targets) -> None:
        unit, crate = self._unit, self._unit.crate
        name = unit.names.values[function.name]
        call = crate.package.call_of(function)
        is_plain, is_safe = call.is_plain, crate.is_safe(function)
        # The declaration is safe only where it is all there is.
        is_raw_safe = is_safe and is_plain
        raw_safety = "" if is_raw_safe else self._raw_safety(function)
        usable: Targets = ()
        for flavour, served in crate.abi.flavours(function, targets).items():
            if flavour.obstacle:
                unit.skip(function.name, flavour.obstacle, served)
                continue
            usable += served
            raw = signature_of(unit, function)
            condition, signature = unit.cfg(served), raw_function(function, raw)
            text = f"{'safe ' * is_raw_safe}fn {name}{signature}"
            self._link(function, flavour.abi, condition, text, raw_safety)
            abi = f'extern "{flavour.abi}" fn'
            if function.inline:
                continue
            if function.variadic:
                text = f"{name}: unsafe {abi}{signature}"
                self._load(function, "variadics", condition, text, raw_safety)
            else:
                text = f"[{'' if is_raw_safe else 'unsafe'}] {abi} {name}{signature}"
                self._load(function, "functions", condition, text, raw_safety)
        if not usable:
            return
        if usable != targets:
            targets = tuple(target for target in TARGETS if target in usable)
        if function.last_error and not crate.package.raw:
            unit.runtime.use("hresult")
        package, condition = crate.package, unit.cfg(targets)
        duties = package.safety.obligations
        if checked := package.array_call_of(
            function,
            unit.skipped,
            "rust",
            has_shapes=False,
            can_call=crate.abi.can_call,
        ):
            wrapper = ArrayWrapper(unit, function, checked, raw).finish()
            is_safe = package.safety.of_array_call(function, checked.unchecked)
            obligations = [*filter(None, map(duties.of_value, checked.unchecked))]
        elif is_plain or function.variadic or function.noreturn:
            if function.variadic and call.closers:
                reason = "its result has no owner, as Rust cannot wrap a variadic call"
                unit.skip(function.name, reason, targets)
            self.plain.append((condition, name))
            return
        else:
            wrapper = wrap(unit, function, call, raw, targets)
            obligations = duties.of_call(function, package.plan_of(function, targets))
        for closer in (checked or call).closers:
            self.called.add(crate.modules.home(closer))
        safety = "" if is_safe else call_safety(function, obligations)
        head = attributes(function, condition, safety=safety)
        self.wrappers.append((head, "" if is_safe else "unsafe ", name, *wrapper))

    def _raw_safety(self, function: Function) -> str:
        package = self._unit.crate.package
        call = package.raw_plan_of(function)
        return call_safety(function, package.safety.obligations.of_call(function, call))

    def _link(
        self,
        item: Function | Variable,
        abi: str,
        condition: str,
        text: str,
        safety: str = "",
    ) -> None:
        package = self._unit.crate.package
        library: str | None = package.library_of(item)
        symbol = item.symbol or item.name
        if type(item) is Function and item.inline:
            library, symbol = None, shim_symbol(package.api, item)
        if (block := self._blocks.get((library, abi, condition))) is None:
            # The block has the condition, as a target may not know the convention.
            links = (*condition.splitlines(), *link_attributes(library or ""))
            block = Block(links, abi, [], library is None)
            self._blocks[library, abi, condition] = block
        renamed = symbol != self._unit.names.values[item.name].removeprefix("r#")
        by_name = f"link_name = {string_literal(symbol)}"
        link_name = f"#[{by_name}]\n" if renamed else ""
        if ordinal := ordinal_of(item, library or ""):
            link_name = f"#[cfg_attr(windows, link_ordinal({ordinal}))]\n"
            link_name += f"#[cfg_attr(not(windows), {by_name})]\n" if renamed else ""
        block.declarations.append((attributes(item, link_name, 2, safety), text))

    def _load(
        self,
        item: Function | Variable,
        kind: str,
        condition: str,
        text: str,
        safety: str = "",
    ) -> None:
        crate = self._unit.crate
        library = crate.package.library_of(item)
        self.libraries.add(library)
        number = f"#{ordinal} " if (ordinal := ordinal_of(item, library)) else ""
        symbol = string_literal(number + (item.symbol or item.name))
        head = attributes(item, condition, 2, safety)
        self.loaded[kind].append((head, text, crate.libraries.statics[library], symbol))
