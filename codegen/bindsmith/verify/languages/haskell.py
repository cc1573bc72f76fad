"""Checking the Haskell package.

GHC builds a program that answers facts, and a library that calls.
"""

import struct
import sys
from collections.abc import Mapping, Sequence

from bindsmith.backends.haskell import standing_alone
from bindsmith.backends.haskell.context import PRIMITIVES, Context
from bindsmith.backends.haskell.modules import Modules
from bindsmith.backends.haskell.names import lower
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import (
    Callback,
    Constant,
    Enum,
    Handle,
    Record,
    TypeItem,
    Variable,
)
from bindsmith.model.types import BOOL, COMPLEX, Array, Named, Pointer, Primitive, Type
from bindsmith.verify import tools
from bindsmith.verify.calls import SUBJECT, Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.languages import OutOfReach, Workspace, once_per_item
from bindsmith.verify.observations import MARKER, Observations, observations_in
from bindsmith.verify.running import Drivers
from bindsmith.verify.truth.callee import Callee

#: The primitives that GHC's `Foreign` modules lack.
_ADDED = ("i128", "u128", "longdouble", "guid", "va_list", *COMPLEX)
#: A type is checked through this many pointers and arrays.
_DEEPEST = 16


class Probe:
    def __init__(self, workspace: Workspace) -> None:
        toolchain = workspace.subject.toolchain
        if not (toolchain.is_native and toolchain.loads_libraries):
            raise OutOfReach("its facts are known only at run time")
        self._work, self._subject = workspace.work, workspace.subject
        self._bindings = workspace.bindings
        context = Context(standing_alone(workspace.subject.package))
        self._names, self._modules = context.names, Modules(context, ())
        self._modules.add_all()
        self._enumerators = once_per_item(self._names.enumerators)
        # A package of add-ons alone has no root module.
        self._imports = {self._modules.root: "A"} if context.package.api.items else {}
        self._ghc = [
            *tools.find("GHC", ("ghc",), ", or leave haskell out of --lang"),
            *("-v0", "-w", "-O0", "-dynamic", "-fPIC", "-split-sections"),
            *("-package-env=-", "-fdiagnostics-color=never", "-optl-Wl,--gc-sections"),
            *(
                "-i",
                f"-i{workspace.bindings / 'src'}",
                "-outputdir",
                str(workspace.work),
            ),
        ]

    def observe(self, facts: Mapping[int, Fact]) -> Observations:
        steps = {number: self._step(fact) for number, fact in facts.items()}
        program, answers = self._work / "probe", self._work / "answers"
        refused = self._compile(steps, False, ["-o", str(program)])
        tools.run([program, answers])
        observations = observations_in(answers, facts, refused, self._subject.target)
        for number, seen in observations.items():
            if facts[number].form == "text" and isinstance(seen, dict):
                seen["bytes"] = self._encoded(facts[number], seen["bytes"])
        return observations

    def drivers(self, calls: Mapping[int, Call], callee: Callee) -> Drivers:
        library, exports = self._work / "driver.so", self._work / "driver.map"
        # The linker drops whatever no driver calls, so that needs no callee.
        kept = "".join(f'"{symbol}"; ' for symbol in callee.symbols)
        exports.write_text(f"{{ global: bindsmith_*; {kept}local: *; }};\n")
        options = ["-shared", "-flink-rts", "-o", str(library)]
        options += [str(callee.object_file), *self._bridge()]
        options += [f"-optl-Wl,--version-script={exports}"]
        steps = {number: self._drive(call) for number, call in calls.items()}
        return Drivers(library, self._compile(steps, True, options), starts="hs_init")

    def wrappers(self) -> None:
        return None

    def _bridge(self) -> list[str]:
        """Compile the package's C file, which passes the values that GHC cannot."""
        source, output = self._bindings / "cbits/bridge.c", self._work / "bridge.o"
        if not source.is_file():
            return []
        compiler = self._subject.toolchain.compiler
        tools.run([*compiler, *tools.SHARED, "-c", source, "-o", output])
        return [str(output)]

    def _compile(
        self, steps: Mapping[int, str], drives: bool, options: Sequence[str]
    ) -> dict[int, str]:
        def wrap(lines: list[str]) -> str:
            context = {"imports": self._imports, "marker": MARKER, "drives": drives}
            return tools.render("probe.hs.j2", lines=lines, **context)

        source = self._work / ("driver.hs" if drives else "probe.hs")
        lines = {number: [f"({number}, {step}) :"] for number, step in steps.items()}
        command = [*self._ghc, *options, str(source)]
        return tools.compile_lines(source, lines, wrap, command, comment="--")

    def _unwrap(self, type_: Type) -> str:
        """A Haskell lambda that unwraps the type's newtypes."""
        pattern, index = "x", self._subject.index
        constructors = []
        while isinstance(item := index.item_behind(type_), Enum | Handle):
            constructors.append(self._names.constructor(item))
            type_ = item.type
        for constructor in reversed(constructors):
            pattern = f"(A.{constructor} {pattern})"
        return f"(\\ {pattern} -> x)"

    def _step(self, fact: Fact) -> str:
        item, names = fact.item, self._names
        if fact.form == "name":
            own = f"A.{names.of(item)}"
            named = f"(nullPtr :: Ptr {own})" if isinstance(item, TypeItem) else own
            # An unused binding is type-checked, but links nothing.
            return f"let _ = {named} in const (pure ())"
        if fact.form == "type":
            own = f"A.{names.of(item)}"
            inside = f"(\\(A.{names.constructor(item)} x) -> x)"
            return f"layout (undefined :: {own}) {inside if isinstance(item, Enum) else 'id'}"
        if isinstance(item, Record):
            return self._member(fact, item)
        if isinstance(item, Enum) and fact.enumerator:
            module = self._modules.of_enums[item.module, item.name].module
            alias = "A"
            if not names.is_at_root(item, fact.enumerator):
                alias = self._imports.setdefault(module, f"E{len(self._imports)}")
            value = f"{alias}.{self._enumerators(item)[fact.enumerator.name]}"
        else:
            value = f"A.{names.of(item)}"
        if fact.form in ("integer", "real"):
            value = f"({self._unwrap(fact.type)} {value})"
            if isinstance(self._subject.index.underlying(fact.type), Pointer):
                value = f"(address {value})"
        return f"{fact.form} {value}"

    def _member(self, fact: Fact, record: Record) -> str:
        owners = self._subject.owners(record, fact.path)
        accessors = [f"A.{name}" for name in map(self._names.field, owners, fact.path)]
        pointers = [f"{accessor}'ptr" for accessor in reversed(accessors)]
        if fact.form == "member":
            pointers[0] = f"({pointers[0]} :: _ -> {self._address_of(fact.type)})"
            at, own = " . ".join(pointers), accessors[-1]
            array = self._subject.index.unalias(fact.type)
            if isinstance(array, Array) and not array.length:
                return f"flexible ({at})"
            agrees = "pure True" if owners[-1].union else f"stored {own} {own}'ptr"
            return f"member ({at}) ({agrees})"
        start, own = " . ".join([*pointers[1:], "id"]), accessors[-1]
        ones = 1 if self._subject.index.underlying(fact.type) == BOOL else 255
        return f"bits ({start}) {own}'poke {own}'peek {self._unwrap(fact.type)} {ones}"

    def _encoded(self, fact: Fact, code_points: bytes) -> bytes:
        """Encode a Haskell string's code points as C would store them."""
        assert isinstance(fact.item, Constant)
        units = [code for (code,) in struct.iter_unpack("=I", code_points)]
        if isinstance(fact.item.value, str):
            units = self._subject.units(fact.type, "".join(map(chr, units)))
        size = self._subject.size(self._subject.character(fact.type))
        return b"".join(unit.to_bytes(size, sys.byteorder) for unit in (*units, 0))

    def _drive(self, call: Call) -> str:
        name = self._names.of(call.item)
        if not call.routine:
            if isinstance(call.item, Variable):
                return f"shown (A.{name} :: {self._address_of(call.item.type)})"
            return f"result A.{name}"
        made = [
            f"(make {at} :: IO {self._spell(argument.type)})"
            for at, argument in enumerate(call.arguments)
        ]
        if isinstance(call.item, Callback):
            name, made = f"{lower(name)}'call", [f"make ({SUBJECT})", *made]
        applied = " <*> ".join([f"pure A.{name}", *made])
        if not call.result:
            return f"join ({applied}) >> pure ()"
        return f"(join ({applied}) :: IO {self._spell(call.result.type)}) >>= result"

    def _address_of(self, type_: Type) -> str:
        """The type of a field's or a variable's address."""
        array = self._subject.index.unalias(type_)
        if isinstance(array, Array) and not array.length:
            type_ = array.element
        return f"Ptr {self._spell(type_)}"

    def _spell(self, type_: Type, is_pointee: bool = False, depth: int = 0) -> str:
        """The Haskell type that the description implies, for GHC to check.

        A number that is not behind a pointer is left open as `_`, since its bytes are compared.
        """
        type_ = self._subject.index.unalias(type_)
        if depth > _DEEPEST:
            return "_"
        if isinstance(type_, Pointer):
            return f"(Ptr {self._spell(type_.target, True, depth + 1)})"
        if isinstance(type_, Array):
            return f"(_ {self._spell(type_.element, is_pointee, depth + 1)})"
        if isinstance(type_, Named):
            item = self._subject.index.get(type_)
            return "()" if item is IUNKNOWN else f"A.{self._names.of(item)}"
        if is_pointee and isinstance(type_, Primitive) and type_.name not in _ADDED:
            return PRIMITIVES[type_.name]
        return "_"
