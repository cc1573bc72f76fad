"""Views of closures: their trampolines, their user data, and its destructor."""

from collections.abc import Callable
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.signatures import Parameter, signature_of
from bindsmith.model.items import Callback, Function, Handle, Routine
from bindsmith.model.targets import Target, Targets
from bindsmith.model.types import PRIMITIVES, VOID, Pointer, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan, is_result
from bindsmith.passes.calls.closures import element_encoding, keeper_of, keeper_type
from bindsmith.passes.calls.replacing import replaced_by
from bindsmith.passes.objects.relations import object_behind

_BYTES = (VOID, PRIMITIVES["char"])
_NO_LITERALS = ("guid", "longdouble", "complex_f32", "complex_f64")
_WIDE_UNITS = {"utf-16": "char16", "utf-32": "char32", "wchar": "wchar"}


class Member(Struct, frozen=True, gc=False):
    """One of the closures that share a user data pointer."""

    name: str
    #: The runtime's cell type, which controls which threads may run the closure.
    cell: str
    is_optional: bool


class Keeper(Struct, frozen=True, gc=False):
    """The handle that keeps user data alive. `key` identifies it, and `local` holds that key."""

    local: str
    key: str
    #: The local for the wrapper's result. It is set if an error may leave the handle open.
    outcome: str = ""
    #: Whether the call takes over the handle without necessarily closing it.
    is_taken: bool = False
    #: Whether the call creates the handle, so that its key is known only afterwards.
    is_result: bool = False


class Group(Struct, frozen=True, gc=False):
    """One user data pointer, and the closures that share it."""

    name: str
    members: tuple[Member, ...]
    #: The runtime's type that holds the closures.
    holder: Literal["Kept", "Lent", "LentAlone"]
    is_kept: bool
    may_be_absent: bool
    keeper: Keeper | None
    #: The local for the wrapper's result. It is set if an error means that C kept nothing.
    outcome: str
    #: The name of the earlier closures that a successful call replaces, if it does.
    replaced: str


class Received(Struct, frozen=True, gc=False):
    """An argument that a closure gets."""

    kind: Literal["value", "handle", "text", "wide_text", "reference", "slice"]
    name: str
    #: Its name in the metadata.
    label: str
    #: The type that the closure sees, without any `Option` around it.
    type: str
    is_optional: bool = False
    #: The type that the pointer is cast to, and the expression for the number of elements.
    element: str = ""
    count: str = ""
    is_mutable: bool = False
    is_cleared: bool = False


class Length(Struct, frozen=True, gc=False):
    local: str
    label: str
    number: str


class Given(Struct, frozen=True, gc=False):
    """An output of a closure: C's pointer, and the local for the value."""

    name: str
    local: str


class Reporter(Struct, frozen=True, gc=False):
    """The function that tells C of a panic."""

    function: str
    first: str
    #: How many parameters follow the first: 0, the message, or the message and its length.
    takes: int
    text: str
    length: str


class Trampoline(Struct, frozen=True, kw_only=True, gc=False):
    group: Group
    is_optional: bool
    is_once: bool
    #: The closure's trait and marker traits, and what it takes and gives.
    trait: str
    markers: tuple[str, ...]
    received: tuple[Received, ...]
    result_types: tuple[str, ...]
    #: The function that returns the function pointer, the pointer's type, and the trampoline's
    #: name.
    maker: str
    pointer: str
    function: str
    #: The type parameter of each closure in the user data, and the types that hold them.
    generics: tuple[str, ...]
    generic: str
    held: tuple[str, ...]
    #: The local for all of those closures, and the tuple field that selects this one.
    local: str
    selector: str
    #: C's side of the call.
    abi: str
    parameters: tuple[Parameter, ...]
    returns: str
    user_data: str
    #: Whether the trampoline uses the runtime's conversions.
    converts: bool
    lengths: tuple[Length, ...]
    returned: str
    given: tuple[Given, ...]
    on_error: str
    reporter: Reporter | None


class Release(Struct, frozen=True, gc=False):
    """A destructor for user data."""

    name: str
    abi: str
    parameters: tuple[Parameter, ...]
    user_data: str


def closure_obstacle(unit: Unit, plan: CallPlan, targets: Targets) -> str:
    """The reason why Rust cannot write a trampoline that the call needs, or an empty string."""
    abi = unit.crate.abi
    for argument in plan.arguments:
        if isinstance(argument, roles.Closure | roles.UserDataDestructor):
            flavour, *others = abi.flavours(argument.callback, targets)
            if flavour.obstacle or others:
                why = flavour.obstacle or "its convention differs by target"
                return f"`{argument.param.name}` is not a closure, as {why}"
    for function in plan.closure_functions:
        if not (abi.can_call(function) and set(targets) <= set(function.targets)):
            return f"it takes no closure, as `{function.name}` cannot be called"
    return ""


def handle_key(
    unit: Unit, destructor: str, type_: Type, value: str, target: Target
) -> str:
    """The expression for the key under which the runtime stores a handle's closures.

    It is empty if the handles that this destructor closes never keep closures.
    """
    if destructor not in unit.crate.closure_destructors:
        return ""
    unit.runtime.use("kept")
    number = value + ".0" * len(newtypes(unit, type_, target))
    if type(underlying := unit.index.underlying(type_, target)) is Pointer:
        number += " as usize"
    cast = "" if underlying == PRIMITIVES["u64"] else " as u64"
    return f'("{destructor}", {number}{cast})'


class Closures:
    """Makes the views of one call's closures. `invent` returns an unused name for a local."""

    def __init__(
        self,
        unit: Unit,
        routine: Routine,
        plan: CallPlan,
        names: list[str],
        targets: Targets,
        invent: Callable[[str], str],
        outcome: str,
    ) -> None:
        self._unit, self._plan, self._names = unit, plan, names
        self._routine = routine
        self._targets, self._invent, self._outcome = targets, invent, outcome
        self.groups = {
            position: self._group(argument, names[position])
            for position, argument in enumerate(plan.arguments)
            if type(argument) is roles.UserData
        }

    def _group(self, user_data: roles.UserData, name: str) -> Group:
        unit, plan = self._unit, self._plan
        is_kept = user_data.lifetime != "call"
        unit.runtime.use("kept" if is_kept else "closures")
        members = tuple(self._member(n, user_data) for n in user_data.closures)
        keeper = None
        if user_data.lifetime == "handle" and (at := user_data.keeper) is not None:
            type_ = keeper_type(plan.arguments[at].param, unit.index)
            free = keeper_of(plan.arguments[at].param, unit.index).free
            key = handle_key(unit, free, type_, self._names[at], self._targets[0])
            keeper = Keeper(self._invent(f"{_bare(name)}_keeper"), key)
            if type(plan.arguments[at]) is roles.Result:
                keeper = replace(keeper, is_result=True)
        # A missing object is an error although the call succeeded, so C may have kept the closures.
        objects = roles.ObjectResult | roles.Request
        tells = plan.can_fail and not any(
            isinstance(a, objects) for a in plan.arguments
        )
        replaced = replaced_by(self._routine, plan, user_data, unit.index)
        return Group(
            name,
            members,
            "Kept" if is_kept else "LentAlone" if self._is_alone(user_data) else "Lent",
            is_kept,
            all(member.is_optional for member in members),
            keeper,
            self._outcome if tells else "",
            replaced if tells or not plan.can_fail else "",
        )

    def ending_with(
        self, consumed: roles.Consumed, destructor: str, name: str
    ) -> Keeper | None:
        """The closures of a handle that the call closes or takes over.

        None if it cannot have any.
        """
        if not consumed.closes:
            handle = self._unit.index.item_behind(consumed.handle)
            destructor = handle.free if type(handle) is Handle else ""
        key = handle_key(
            self._unit, destructor, consumed.handle, name, self._targets[0]
        )
        if not key:
            return None
        local = self._invent(f"{_bare(name)}_closures")
        outcome = self._outcome if self._plan.can_fail else ""
        return Keeper(local, key, outcome, is_taken=not consumed.closes)

    def _is_alone(self, user_data: roles.UserData) -> bool:
        """Whether the user data is a single required closure, run on one thread during the call."""
        closure, *others = (self._plan.arguments[n] for n in user_data.closures)
        assert type(closure) is roles.Closure
        is_usual = closure.threads == "one" and not closure.param.optional
        return is_usual and user_data.lifetime == "call" and not others

    def _member(self, position: int, user_data: roles.UserData) -> Member:
        closure = self._plan.arguments[position]
        assert type(closure) is roles.Closure
        cell = {"one": "Exclusive", "movable": "Locked", "shared": "Reentrant"}[
            closure.threads
        ]
        if user_data.lifetime == "once":
            cell = "Once"
        elif self._is_alone(user_data):
            cell = "Unguarded"
        if closure.param.optional and user_data.lifetime != "call":
            self._unit.runtime.use("boxed")
        path = self._unit.spell.runtime(cell)
        return Member(self._names[position], path, closure.param.optional)

    def release(self, destructor: roles.UserDataDestructor, name: str) -> Release:
        signature = signature_of(self._unit, destructor.callback)
        parameters = tuple(
            each if n == destructor.carrier else Parameter("_", each.type)
            for n, each in enumerate(signature.parameters)
        )
        return Release(
            self._invent(f"{_bare(name)}_trampoline"),
            self._abi(destructor.callback),
            parameters,
            signature.names[destructor.carrier],
        )

    def _abi(self, callback: Callback) -> str:
        (flavour,) = self._unit.crate.abi.flavours(callback, self._targets)
        return flavour.abi

    def trampoline(self, closure: roles.Closure, position: int) -> Trampoline:
        unit, upcall, group = self._unit, closure.upcall, self.groups[closure.user_data]
        user_data = self._plan.arguments[closure.user_data]
        assert type(user_data) is roles.UserData
        own, is_once = user_data.closures.index(position), user_data.lifetime == "once"
        generics = [
            unit.names.generic(f"F{n or ''}") for n in range(len(group.members))
        ]
        held = [
            (
                f"{unit.spell.paths.Option}<{member.cell}<{generic}>>"
                if member.is_optional
                else f"{member.cell}<{generic}>"
            )
            for member, generic in zip(group.members, generics, strict=True)
        ]
        is_shared = closure.threads == "shared" and not is_once
        markers = []
        if closure.threads != "one" and (group.is_kept or not is_shared):
            markers.append(unit.spell.paths.Send)
        if is_shared:
            markers.append(unit.spell.paths.Sync)
        body = _Upcall(unit, closure, self._targets[0])
        on_error = "()"
        if upcall.returns:
            on_error = error_value(unit, upcall, self._targets[0])
        reporter = body.reporter()
        return Trampoline(
            group=group,
            is_optional=closure.param.optional,
            is_once=is_once,
            trait="FnOnce" if is_once else "Fn" if is_shared else "FnMut",
            markers=tuple(markers),
            received=body.received,
            result_types=body.result_types(),
            maker=self._invent(f"{_bare(self._names[position])}_trampoline"),
            pointer=unit.spell.parameter(closure.param.type),
            function=body.invent("trampoline"),
            generics=tuple(generics),
            generic=generics[own],
            held=tuple(held),
            local=body.invent("closures" if held[1:] else "closure"),
            selector=f".{own}" if held[1:] else "",
            abi=self._abi(closure.callback),
            parameters=body.parameters(),
            returns=body.signature.returns,
            user_data=body.user_data(),
            converts=bool(body.given or (reporter and reporter.takes))
            or any(_needs_runtime(each) for each in body.received),
            lengths=tuple(body.lengths.values()),
            returned=body.invent("returned"),
            given=body.given,
            on_error=on_error,
            reporter=reporter,
        )


def _bare(name: str) -> str:
    return name.removeprefix("r#")


def _needs_runtime(received: Received) -> bool:
    if received.kind in ("reference", "wide_text"):
        return not received.is_optional
    return received.kind not in ("value", "handle")


def error_value(unit: Unit, upcall: roles.Upcall, target: Target) -> str:
    assert upcall.returns
    behind = unit.index.underlying(upcall.returns, target)
    is_scalar = type(behind) is Pointer or str(behind) in PRIMITIVES
    if upcall.on_error or (is_scalar and str(behind) not in _NO_LITERALS):
        return literal(unit, upcall.returns, upcall.on_error, target)
    return "::core::mem::zeroed()"


class _Upcall:
    """The views of what C passes to one closure, and of what it gets back."""

    def __init__(self, unit: Unit, closure: roles.Closure, target: Target) -> None:
        self._unit, self._spell, self._target = unit, unit.spell, target
        self._upcall, self._callback = closure.upcall, closure.callback
        self.signature = signature_of(unit, closure.callback)
        self._names = self.signature.names
        self._taken = list(self._names)
        pairs = list(zip(self._upcall.arguments, self._names, strict=True))
        self.lengths = {
            position: self._length(argument, name)
            for position, (argument, name) in enumerate(pairs)
            if type(argument) is roles.Length
        }
        self.received = tuple(filter(None, (self._received(*pair) for pair in pairs)))
        self.given = tuple(
            Given(name, self.invent(f"{_bare(name)}_value"))
            for argument, name in pairs
            if is_result(argument)
        )

    def invent(self, name: str) -> str:
        self._taken.append(local := self._unit.names.local(name, self._taken))
        return local

    def parameters(self) -> tuple[Parameter, ...]:
        is_first_used = self._upcall.getter or self._upcall.reporter
        pairs = zip(self._upcall.arguments, self.signature.parameters, strict=True)
        return tuple(
            (
                Parameter("_", parameter.type)
                if type(argument) is roles.Zero and (position or not is_first_used)
                else parameter
            )
            for position, (argument, parameter) in enumerate(pairs)
        )

    def result_types(self) -> tuple[str, ...]:
        types = [self.signature.returns] if self._upcall.returns else []
        for argument in self._upcall.arguments:
            if type(argument) is roles.Result:
                types.append(self._spell(argument.output.type))
            elif type(argument) is roles.Length and argument.mutable:
                types.append(self._spell(argument.type))
        return tuple(types)

    def user_data(self) -> str:
        if getter := self._upcall.getter:
            return f"{self._spell.raw(getter)}({self._first_for(getter)})"
        arguments = enumerate(self._upcall.arguments)
        return next(self._names[n] for n, a in arguments if type(a) is roles.UserData)

    def reporter(self) -> Reporter | None:
        if not (function := self._upcall.reporter):
            return None
        takes = len(function.params) - 1
        return Reporter(
            self._spell.raw(function),
            self._first_for(function),
            takes,
            self.invent("message"),
            self.invent("length") if takes > 1 else "",
        )

    def _first_for(self, function: Function) -> str:
        """The callback's first argument, cast to the type that `function` takes."""
        given = self._unit.index.unalias(self._callback.params[0].type)
        taken = self._unit.index.unalias(function.params[0].type)
        drops_const = (
            type(given) is Pointer
            and type(taken) is Pointer
            and given.const > taken.const
        )
        return self._names[0] + ".cast_mut()" * drops_const

    def _length(self, length: roles.Length, name: str) -> Length:
        number = name
        if length.by_pointer:
            number += ".as_ref().copied().unwrap_or_default()"
        number += ".0" * len(newtypes(self._unit, length.type, self._target))
        return Length(self.invent(f"{_bare(name)}_count"), length.param.name, number)

    def _received(self, argument: roles.Received, name: str) -> Received | None:
        spell, param = self._spell, argument.param
        label, is_optional = param.name, param.optional
        match argument:
            case roles.Value() if borrowed := self._borrowed(param.type):
                return Received("handle", name, label, borrowed, is_optional)
            case roles.Value():
                return Received("value", name, label, spell.parameter(param.type))
            case roles.Text() if argument.encoding == "utf-8":
                return Received("text", name, label, "&::core::ffi::CStr", is_optional)
            case roles.Text():
                unit = spell(PRIMITIVES[_WIDE_UNITS[argument.encoding]])
                type_ = f"&{spell.runtime('Text')}<{unit}>"
                return Received("wide_text", name, label, type_, is_optional, unit)
            case roles.Reference():
                element = spell(argument.type)
                type_ = f"&{'mut ' * argument.mutable}{element}"
                return Received(
                    *("reference", name, label, type_, is_optional),
                    element=element,
                    is_mutable=argument.mutable,
                )
            case roles.Slice():
                return self._slice(argument, name)
            case roles.Length() | roles.Zero() | roles.Result() | roles.UserData():
                return None
            case _:
                assert_never(argument)

    def _borrowed(self, type_: Type) -> str:
        """The `Borrowed` type through which a closure calls a handle's methods.

        Empty if it has none.
        """
        if not object_behind(type_, self._unit.index):
            return ""
        return f"{self._spell.runtime('Borrowed')}<'_, {self._spell(type_)}>"

    def _slice(self, argument: roles.Slice, name: str) -> Received:
        spell, param, index = self._spell, argument.param, self._unit.index
        element = "u8"
        if element_encoding(argument, index) == "utf-8":
            element = f"{spell.paths.Option}<{spell.runtime('CStrRef')}<'_>>"
        elif not argument.mutable and (borrowed := self._borrowed(argument.element)):
            element = borrowed
        elif index.unalias(argument.element) not in _BYTES:
            element = spell(argument.element)
        count = str(argument.count)
        if argument.length is not None:
            count = f"{self.lengths[argument.length].local}()"
        if argument.in_bytes:
            count += f" / ::core::mem::size_of::<{element}>()"
        return Received(
            "slice",
            name,
            param.name,
            f"&{'mut ' * argument.mutable}[{element}]",
            param.optional,
            element=element,
            count=count,
            is_mutable=argument.mutable,
            is_cleared=argument.mutable and param.direction == "out",
        )
