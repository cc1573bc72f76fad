"""The Python function around a native call, and its declarations."""

from collections.abc import Sequence

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.names import parameter_names
from bindsmith.backends.python.text import (
    STEP,
    WIDTH,
    Annotated,
    Code,
    Group,
    call,
    docstring,
    fit,
    listed,
    prefixed,
    quoted,
    subscript,
)
from bindsmith.backends.python.types import ADDED
from bindsmith.model.items import Callback, Enum, Function, Method, Routine
from bindsmith.model.types import VOID, Array, Pointer, Primitive
from bindsmith.passes.signatures import Argument, Call, plan_call


def convention_options(routine: Function | Callback) -> list[Code]:
    """Other conventions are C's wherever ctypes can call them, as variadics always are."""
    is_own = routine.convention in ("microsoft", "system") and not routine.variadic
    return [quoted(routine.convention)] if is_own else []


class Wrapper:
    """`setup` runs once; `body` is that of the function that `header` opens.

    Each role of an argument adds to the steps before and after the call.
    """

    def __init__(
        self, routine: Function | Method, name: str, context: Context, slot: int = 0
    ) -> None:
        self._routine, self._name, self._context = routine, name, context
        self._types = context.types
        self._this = ["self"] if isinstance(routine, Method) else []
        self._variadic = isinstance(routine, Function) and routine.variadic
        self._names = parameter_names(routine, self._this)
        self._call = self._plan()
        self._setup: list[Code] = [self._native()]
        self._params: list[Code] = [*self._this]
        self._before: list[Code] = []
        self._passed: list[Code] = ["self._this"] if self._this else []
        self._after: list[Code] = []
        self._owned: list[str] = []
        self._results: list[Code] = ["_code"] if self._call.keeps_return else []
        for position, argument in enumerate(self._call.arguments):
            getattr(self, f"_add_{argument.role}")(position, argument)
        if self._variadic:
            self._params.append("*_values")
            self._passed.append(call(f"*{self._types.helper('promoted')}", "_values"))

        depth = 2 if self._this else 1
        self.decorator = ""
        self.doc = docstring(routine.doc, depth, routine.deprecated)
        self.setup = [fit(statement, depth) for statement in self._setup]
        self.header = fit(Group("def call(", self._params, "):"), depth)
        self.body = [fit(statement, depth + 1) for statement in self._body(slot)]

    def _plan(self) -> Call:
        planned = plan_call(self._routine, self._context.index)
        if not self._context.package.raw:
            return planned
        values = [
            Argument(param, "value", param.type) for param in self._routine.params
        ]
        keeps_return = self._context.index.unalias(self._routine.returns) != VOID
        return Call(tuple(values), False, keeps_return, planned.returns_struct)

    def _native(self) -> Code:
        routine, types = self._routine, self._types
        options: list[Code] = []
        if isinstance(routine, Function):
            options = convention_options(routine)
            options += ["last_error=True"] if routine.last_error else []
        return call(
            f"_f = {types.helper('Method' if self._this else 'Function')}",
            types.spell(routine.returns),
            listed([types.passed(param.type) for param in routine.params]),
            *options,
        )

    def _hoist(self, code: Code) -> str:
        """A name for a type, which is then looked up once and not at every call."""
        name = f"_t{len(self._setup)}"
        self._setup.append(Annotated(name, code, joint=" = "))
        return name

    def _add_value(self, position: int, argument: Argument) -> None:
        self._params.append(self._names[position])
        self._passed.append(self._names[position])

    def _add_interface(self, position: int, argument: Argument) -> None:
        assert argument.interface
        interface = self._hoist(self._types.item(argument.interface))
        self._params.append(self._names[position])
        lend = self._types.helper("lend")
        self._passed.append(call(lend, interface, self._names[position]))

    def _add_iid(self, position: int, argument: Argument) -> None:
        self._params.append(self._names[position])
        self._passed.append(f"{self._names[position]}.IID")

    def _add_request(self, position: int, argument: Argument) -> None:
        assert argument.partner is not None
        self._receive_object(position, argument, self._names[argument.partner])

    def _add_result(self, position: int, argument: Argument) -> None:
        if argument.interface:
            interface = self._hoist(self._types.item(argument.interface))
            self._receive_object(position, argument, interface)
            return
        room, type_ = f"_{position}", self._hoist(self._types.spell(argument.type))
        is_enum = isinstance(self._context.index.item_behind(argument.type), Enum)
        self._before.append(f"{room} = {type_}{'._type_' if is_enum else ''}()")
        self._passed.append(room)
        if is_enum:
            self._results.append(f"{type_}({room}.value)")
        else:
            self._results.append(f"{room}.value" if self._unboxes(argument) else room)

    def _unboxes(self, argument: Argument) -> bool:
        """Whether the result is a Python value, and not the ctypes object around it."""
        behind = self._context.index.underlying(argument.type)
        if isinstance(behind, Primitive):
            return behind.name not in ADDED
        stored = self._context.hints.ctype(argument.type)
        # Text that must be freed is given as its pointer.
        is_text = stored in ("_c.c_char_p", "_c.c_wchar_p") and not argument.param.free
        return isinstance(behind, Pointer) and (stored == "_c.c_void_p" or is_text)

    def _receive_object(self, position: int, argument: Argument, kind: str) -> None:
        room, borrowed = f"_{position}", argument.param.borrowed
        self._before.append(f"{room} = _c.c_void_p()")
        self._passed.append(room)
        wrap = self._types.helper("share" if borrowed else "adopt")
        if borrowed:
            self._results.append(call(wrap, kind, f"{room}.value"))
        else:
            self._after.append(call(f"{room} = {wrap}", kind, f"{room}.value"))
            self._owned.append(room)
            self._results.append(room)

    def _body(self, slot: int) -> list[Code]:
        steps = [*self._before]
        if self._this:
            steps.append(f"_call = _f[self._vtable[{slot}]]")
        native = call("_call" if self._this else "_f.call", *self._passed)
        if not self._call.fallible and not self._call.results:
            return [*steps, prefixed("return ", native)]
        needs_code = self._call.fallible or self._call.keeps_return
        steps += [prefixed("_code = ", native) if needs_code else native, *self._after]
        if self._call.fallible:
            error = f"{STEP}raise {self._types.helper('ComError')}(_code, _f.name)"
            steps.append("if _code < 0:")
            if self._owned:
                discard = self._types.helper("discard")
                steps += [f"{STEP}{discard}({room})" for room in self._owned]
            steps.append(error)
        if len(self._results) == 1:
            return [*steps, prefixed("return ", self._results[0])]
        flat = "return " + ", ".join(map(str, self._results))
        fits = len(flat) + 4 * (2 + len(self._this)) <= WIDTH
        return [*steps, flat if fits else call("return ", *self._results)]

    def declaration(self, hints: Hints) -> tuple[str, bool]:
        """Its `def` for a stub, and whether that has a body."""
        routine, depth = self._routine, len(self._this)
        params: list[Code] = [*self._this]
        results = [hints.value(routine.returns)] if self._call.keeps_return else []
        requests = 0
        variables: dict[int, str] = {}
        for position, argument in enumerate(self._call.arguments):
            if argument.role == "iid":
                variables[position] = f"_t.I{requests}" if requests < 4 else ANY
                requests += 1
        for position, argument in enumerate(self._call.arguments):
            name = self._names[position]
            if argument.role == "iid":
                hint = subscript(hints.builtin("type"), variables[position])
                params.append(Annotated(name, hint))
            elif argument.role == "request":
                results.append(variables[argument.partner or 0])
            elif argument.role == "result":
                results.append(self._result_hint(argument, hints))
            else:
                params.append(Annotated(name, hints.argument(argument.type)))
        returns = (
            subscript(hints.builtin("tuple"), *results)
            if len(results) > 1
            else results[0] if results else "None"
        )
        if isinstance(routine, Function) and routine.noreturn:
            returns = "_y.NoReturn"
        doc = docstring(routine.doc, depth + 1)
        text = self._signature(params, returns, depth, doc)
        if routine.deprecated is not None:
            decorator = fit(call("@_x.deprecated", quoted(routine.deprecated)), depth)
            text = f"{decorator}\n{STEP * depth}{text}"
        return text, bool(doc)

    def _result_hint(self, argument: Argument, hints: Hints) -> Code:
        if argument.interface:
            hint = hints.item(argument.interface)
            may_be_null = argument.param.optional or self._routine.multiple_success
            return subscript("_t.Maybe", hint) if may_be_null else hint
        behind = self._context.index.underlying(argument.type)
        if isinstance(behind, Array | Pointer) and not self._unboxes(argument):
            return hints.ctype(argument.type)
        return hints.value(argument.type)

    def raw_declaration(self, hints: Hints) -> str:
        """Its `def` in the stubs' class of raw calls."""
        this = "self" if "self" not in self._names else "_code"
        params: list[Code] = [
            Annotated(name, hints.argument(param.type))
            for name, param in zip(self._names, self._routine.params, strict=True)
        ]
        returns = hints.value(self._routine.returns)
        return self._signature([this, *params, "/"], returns, 1)

    def _signature(
        self, params: Sequence[Code], returns: Code, depth: int, doc: str = ""
    ) -> str:
        if self._variadic:
            params = [*params, f"*_values: {ANY}"]
        end, body = (":", f"\n{STEP * (depth + 1)}{doc}") if doc else (": ...", "")
        return signature(self._name, params, returns, depth, end) + body


def signature(
    name: str, params: Sequence[Code], returns: Code, depth: int, end: str
) -> str:
    whole = Group(f"def {name}(", params, f") -> {returns}{end}")
    if 4 * depth + len(whole.flat) <= WIDTH:
        return whole.flat
    if not params:
        margin, inside = "\n" + STEP * depth, fit(returns, depth + 1)
        if ",\n" in inside:
            return fit(Annotated(f"def {name}()", returns, end, " -> "), depth)
        return f"def {name}() -> ({margin}{STEP}{inside}{margin}){end}"
    last = fit(Annotated(")", returns, end, " -> "), depth)
    lines = [STEP + fit(param, depth + 1, ",") for param in params]
    return f"\n{STEP * depth}".join([whole.head, *lines, last])


def deprecation(routine: Routine) -> list[Code]:
    reason = routine.deprecated
    return [] if reason is None else [f"deprecated={quoted(reason)}"]
