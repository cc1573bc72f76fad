"""Raw signatures, and the wrappers that turn out parameters and codes into results."""

from dataclasses import dataclass, field

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import escape, member_names
from bindsmith.backends.rust.types import ADDRESS
from bindsmith.model.items import Callback, Function, Routine
from bindsmith.model.types import GUID, VOID
from bindsmith.passes.signatures import Argument, Call, plan_call


def parameter_names(unit: Unit, routine: Routine) -> list[str]:
    return member_names([param.name for param in routine.params], unit.names.patterns)


def return_type(unit: Unit, routine: Routine) -> str:
    """Nothing, for `void`."""
    if isinstance(routine, Function) and routine.noreturn:
        return "!"
    return (
        ""
        if unit.index.unalias(routine.returns) == VOID
        else unit.spell(routine.returns)
    )


def raw_signature(
    unit: Unit,
    routine: Routine,
    names: list[str],
    *,
    this: bool = False,
    result_pointer: bool = False,
) -> str:
    """From the opening parenthesis on."""
    spell = unit.spell.parameter
    params = [
        f"{n}: {spell(p.type)}" for n, p in zip(names, routine.params, strict=True)
    ]
    returns = return_type(unit, routine)
    if result_pointer:
        returns = f"*mut {returns}"
        params.insert(0, f"result: {returns}")
    if this:
        params.insert(0, f"this: {ADDRESS}")
    if isinstance(routine, Function | Callback) and routine.variadic:
        params.append("...")
    return f"({', '.join(params)}){returns and f' -> {returns}'}"


def call_of(unit: Unit, routine: Routine) -> Call:
    call = plan_call(routine, unit.index)
    if not unit.crate.package.raw:
        return call
    arguments = tuple(Argument(param, "value", param.type) for param in routine.params)
    keeps_return = bool(return_type(unit, routine))
    return Call(arguments, False, keeps_return, call.returns_struct)


@dataclass(slots=True)
class Wrapper:
    """`signature` runs from the generics to the return type; `body` is its lines."""

    attributes: str
    name: str
    signature: str
    body: list[str]


@dataclass(slots=True)
class WrapperBuilder:
    """Each argument adds to the parts of a wrapper, according to its role."""

    unit: Unit
    routine: Routine
    call: Call
    names: list[str]
    is_method: bool = False
    generics: dict[int, str] = field(default_factory=dict)
    parameters: list[str] = field(default_factory=list)
    #: Statements before the call.
    setup: list[str] = field(default_factory=list)
    #: What the raw call is given.
    passed: list[str] = field(default_factory=list)
    #: The type and the expression of each thing that the user gets back.
    results: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        for position, argument in enumerate(self.call.arguments):
            name = self.names[position]
            if argument.role == "value":
                self.parameters.append(
                    f"{name}: {self.unit.spell.parameter(argument.type)}"
                )
                self.passed.append(name)
            elif argument.role == "interface":
                self._borrow(argument, name)
            elif argument.role == "iid":
                self._name_interface(argument)
            elif argument.role == "request":
                self._receive_object(argument, name, self._generic(position))
            elif argument.interface:
                self._receive_object(
                    argument, name, self.unit.spell.item(argument.interface)
                )
            else:
                self._receive(argument, name)

    def _generic(self, request: int) -> str:
        if request not in self.generics:
            name = f"T{len(self.generics) + 1}" if self.generics else "T"
            while self.unit.names.has_type(name):
                name += "_"
            self.generics[request] = name
        return self.generics[request]

    def _borrow(self, argument: Argument, name: str) -> None:
        assert argument.interface
        interface = self.unit.spell.item(argument.interface)
        if argument.param.optional:
            self.parameters.append(
                f"{name}: {self.unit.spell.prelude['Option']}<&{interface}>"
            )
            self.passed.append(
                f"{name}.map_or(::core::ptr::null_mut(), {interface}::as_raw)"
            )
        else:
            self.parameters.append(f"{name}: &{interface}")
            self.passed.append(f"{name}.as_raw()")

    def _name_interface(self, argument: Argument) -> None:
        assert argument.partner is not None
        iid = f"{self._generic(argument.partner)}::IID"
        if self.unit.index.unalias(argument.type) == GUID:
            self.passed.append(iid)
        elif self.unit.spell(self.unit.index.unalias(argument.type)).startswith(
            "*const"
        ):
            self.passed.append(f"&{iid}")
        else:
            self.passed.append(f"&mut {{ {iid} }}")

    def _receive(self, argument: Argument, name: str) -> None:
        type_ = self.unit.spell(argument.type)
        self.setup.append(f"let mut {name}: {type_} = ::core::mem::zeroed();")
        self.passed.append(f"&mut {name}")
        self.results.append((type_, name))

    def _receive_object(self, argument: Argument, name: str, interface: str) -> None:
        """The local owns what it receives, so a failure releases it again."""
        prelude = self.unit.spell.prelude
        type_ = f"{prelude['Option']}<{interface}>"
        if argument.param.borrowed:
            kept = f"::core::mem::ManuallyDrop::<{type_}>::new({prelude['None']})"
            self.setup.append(f"let mut {name} = {kept};")
            value = f"(*{name}).clone()"
        else:
            self.setup.append(f"let mut {name}: {type_} = {prelude['None']};")
            value = name
        self.passed.append(f"(&raw mut {name}).cast()")
        if self.call.fallible and not argument.param.optional:
            missing = f"{self.unit.spell.runtime('Error')}::MISSING_OBJECT"
            self.results.append((interface, f"{value}.ok_or({missing})?"))
        else:
            self.results.append((type_, value))

    def finish(
        self, attributes: str, name: str, callee: str, result_pointer: bool = False
    ) -> Wrapper:
        body, passed, results = [*self.setup], [*self.passed], [*self.results]
        returns = return_type(self.unit, self.routine)
        local = ""
        if result_pointer or (self.call.keeps_return and results):
            taken = [each.removeprefix("r#") for each in self.names]
            local = escape(Scope(self.unit.names.patterns, taken).invent("result"))
        if result_pointer:
            body.append(f"let mut {local}: {returns} = ::core::mem::zeroed();")
            passed.insert(0, f"&mut {local}")
        if self.is_method:
            passed.insert(0, "self.as_raw()")
        call = f"{callee}({', '.join(passed)}){'.ok()' if self.call.fallible else ''}"

        if not results and not result_pointer:
            body.append(call)
        else:
            binding = f"let {local} = " if local and not result_pointer else ""
            body.append(f"{binding}{call}{'?' if self.call.fallible else ''};")
            if local:
                results.insert(0, (returns, local))
            returns, value = (_tuple(list(each)) for each in zip(*results, strict=True))
            if self.call.fallible and value.endswith("?"):
                value = value[:-1]
            elif self.call.fallible:
                value = f"{self.unit.spell.prelude['Ok']}({value})"
            body.append(value)
        if self.call.fallible:
            returns = f"{self.unit.spell.runtime('Result')}<{returns}>"
        return Wrapper(attributes, name, self._signature(returns), body)

    def _signature(self, returns: str) -> str:
        generics = ""
        if self.generics:
            bound = self.unit.spell.runtime("Interface")
            generics = f"<{', '.join(f'{g}: {bound}' for g in self.generics.values())}>"
        parameters = ", ".join(["&self"] * self.is_method + self.parameters)
        return f"{generics}({parameters}){returns and f' -> {returns}'}"


def _tuple(members: list[str]) -> str:
    return members[0] if len(members) == 1 else f"({', '.join(members)})"
