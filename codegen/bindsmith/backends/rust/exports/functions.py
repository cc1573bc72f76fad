"""Views of exported functions: the trait's method, and the shim between it and C."""

from collections.abc import Iterator, Sequence
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.argument_views import ArgumentView
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import (
    Attributes,
    attributes,
    parameter_sections,
    safety_section,
)
from bindsmith.backends.rust.errors import failure_view
from bindsmith.backends.rust.exports.arguments import (
    BufferView,
    ContextView,
    HeldView,
    LateClose,
    TableView,
    table_view,
)
from bindsmith.backends.rust.exports.calls import Call, Pointee
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.newtypes import inside, newtypes
from bindsmith.backends.rust.owners import blank
from bindsmith.backends.rust.signatures import Signature, signature_of
from bindsmith.model.items import Function
from bindsmith.model.targets import Targets
from bindsmith.model.types import BOOL, Pointer
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import HResult, Infallible, LastError, Status
from bindsmith.passes.exports.handles import ManagedHandles
from bindsmith.passes.exports.plans import ExportPlanner

_CLOSES = [
    "The handle is closed already. Its object is dropped once nothing else uses it."
]
_FREES = [
    "Text and `Vec`s that methods returned are freed for you. This gets any other pointer."
]


class Left(Struct, frozen=True):
    """A symbol that Rust cannot define."""

    name: str
    reason: str
    cfg: str = ""


class FaultMethod(Struct, frozen=True):
    """The trait's method that converts a fault, such as a panic, to the API's error type."""

    name: str
    cfg: str
    error: str


class Failing(Struct, frozen=True, kw_only=True):
    """How the shim tells C of an error."""

    kind: Literal["infallible", "hresult", "last_error", "status"]
    #: What the shim returns on success, and for a fault that has no other code.
    success: str
    last_resort: str
    #: The type of the method's error.
    error: str = ""
    #: For a status: the return value that is made from the local `error`, and the test that this
    #: value means failure. The test is empty if it would have to call the library.
    code: str = ""
    test: str = ""
    fault_method: str = ""


class ExportView(Struct, frozen=True, kw_only=True):
    attributes: Attributes
    name: str
    symbol: str
    #: The convention under each `cfg` predicate.
    abis: dict[str, str]
    signature: Signature
    is_unsafe: bool
    has_lifetime: bool
    arguments: list[ArgumentView]
    pointees: list[Pointee]
    #: The return value's view if the generated code owns the value, and otherwise its type.
    returned: list[ArgumentView]
    returns: str
    #: The locals for the return value, the error, and the closure that converts an error to a
    #: value.
    local: str
    error: str
    failed: str
    failing: Failing
    #: `closes`: it is a destructor, so its method is optional. `frees`: it frees buffers, and its
    #: method gets only the pointers that the generated code did not allocate.
    closes: bool
    frees: bool
    #: Set if the function only adds a reference to this handle. It then has no method.
    counts: TableView | None


class Functions:
    def __init__(
        self,
        unit: Unit,
        handles: ManagedHandles,
        planner: ExportPlanner,
        functions: Sequence[Function],
        scope: Scope,
    ) -> None:
        self._unit, self._handles, self._planner = unit, handles, planner
        self._scope = scope
        self._plans = {id(function): planner.plan(function) for function in functions}
        self._frees = {
            output.ownership.destructor.name
            for plan in self._plans.values()
            for output in _outputs(plan)
            if output.ownership and (output.encoding or output.items)
        }
        #: The key is the path of the error type.
        self.faults: dict[str, FaultMethod] = {}
        #: The key is the name of the handle.
        self.late_closes: dict[str, list[LateClose]] = {}
        #: The files of the `export` module's own runtime that the functions need.
        self.pieces: set[str] = set()

    def of(
        self, function: Function, name: str, left: list[Left]
    ) -> Iterator[ExportView]:
        """Yield the function's view, if Rust can define it on any target.

        The targets where Rust cannot are reported in `left`.
        """
        unit, abis, usable = self._unit, {}, set[object]()
        targets = unit.crate.package.targets_of(function)
        for flavour, served in unit.crate.abi.flavours(function, targets).items():
            if function.variadic or flavour.obstacle:
                reason = (
                    flavour.obstacle or "stable Rust cannot define a variadic function"
                )
                left.append(Left(name, reason, unit.cfg(served)))
            else:
                abis[unit.cfg(served)] = flavour.abi
                usable.update(served)
        if usable:
            yield self._view(
                function, name, abis, tuple(t for t in targets if t in usable)
            )

    def _view(
        self, function: Function, name: str, abis: dict[str, str], targets: Targets
    ) -> ExportView:
        unit, plan = self._unit, self._plans[id(function)]
        if function.noreturn:
            plan = replace(plan, returned=None, failure=Infallible())
        signature = signature_of(unit, function)
        call = Call(unit, self._handles, function, plan, signature.names, targets)
        error = call.invent("error")
        failing = self._failing(function, plan, call.local, error, targets)
        arguments, addresses = call.arguments, self._planner.addresses(plan)
        closes = any(type(a) is roles.Consumed and a.closes for a in plan.arguments)
        if closes and type(held := arguments[0]) is HeldView:
            # A destructor that does not run can return a success code, but no pointer or object.
            behind = unit.index.underlying(function.returns)
            gives = bool(plan.returned and (call.returned or type(behind) is Pointer))
            is_blank = gives or not plan.can_fail
            can_wait = len(arguments) == 1 and not (gives or addresses)
            if can_wait:
                late = LateClose(name, unit.cfg(targets), plan.can_fail)
                self.late_closes.setdefault(held.table.name, []).append(late)
            arguments[0] = replace(
                held,
                if_absent=failing.last_resort if is_blank else failing.success,
                can_wait=can_wait and held.table.threads != "Shared",
            )
        views = [*arguments, call.returned]
        if any(type(view) is BufferView for view in views):
            self.pieces.add("given")
        if any(type(view) is ContextView for view in views):
            self.pieces.add("gates")
        docs = parameter_sections(function, (each.usage for each in arguments))
        frees = function.name in self._frees
        note = _FREES if frees else _CLOSES if closes else []
        counted = self._handles.counted_by(function)
        return ExportView(
            attributes=attributes(
                function, unit.cfg(targets), note, docs, _safety(addresses)
            ),
            name=name,
            symbol=function.symbol or function.name,
            abis=abis,
            signature=signature,
            is_unsafe=bool(addresses),
            has_lifetime=call.source is not None,
            arguments=arguments,
            pointees=call.pointees,
            returned=[call.returned] if call.returned else [],
            returns=signature.returns if plan.returned and not call.returned else "",
            local=call.local,
            error=error,
            failed=call.invent("failed"),
            failing=failing,
            closes=closes and not plan.returned,
            frees=frees,
            counts=table_view(unit, counted) if counted else None,
        )

    def _failing(
        self,
        function: Function,
        plan: CallPlan,
        local: str,
        error: str,
        targets: Targets,
    ) -> Failing:
        unit, failure = self._unit, plan.failure

        def value(number: int) -> str:
            return literal(unit, function.returns, number, targets[0])

        match failure:
            case Infallible():
                nothing = "()"
                if plan.returned:
                    nothing = blank(unit, function.returns, targets)
                return Failing(kind="infallible", success="()", last_resort=nothing)
            case HResult():
                hresult = unit.spell.runtime("HRESULT")
                return Failing(
                    kind="hresult",
                    success=f"{hresult}::S_OK",
                    last_resort=f"{hresult}::E_UNEXPECTED",
                    error=unit.spell.runtime("Error"),
                )
            case LastError(values):
                unit.runtime.use("system")
                return Failing(
                    kind="last_error",
                    success=value(1 if 0 in values else 0),
                    last_resort=value(values[0]),
                    error="std::io::Error",
                )
            case Status():
                return self._status(function, plan, failure, local, error, targets)
            case _:
                assert_never(failure)

    def _status(
        self,
        function: Function,
        plan: CallPlan,
        status: Status,
        local: str,
        error: str,
        targets: Targets,
    ) -> Failing:
        unit, returns, target = self._unit, function.returns, targets[0]
        path, around = unit.spell.error(status.error), newtypes(unit, returns, target)
        if path not in self.faults:
            name = self._scope.invent(f"{status.error.name}_for")
            cfg = unit.cfg(unit.crate.package.targets_of(status.error))
            self.faults[path] = FaultMethod(name, cfg, path)
        failed = next(
            n
            for n in range(-1, -2 - len(status.success), -1)
            if n not in status.success
        )
        last_resort = inside(f"{failed}_i64 as _", around)
        code, test = inside(f"{error}.number() as _", around), ""
        success = status.success[0] if status.success else int(status.test == "zero")
        behind = unit.index.underlying(returns)
        if status.test == "zero" or behind == BOOL or type(behind) is Pointer:
            last_resort = code = literal(unit, returns, int(not success), target)
        elif status.test != "predicate":
            bare = replace(plan, failure=replace(status, message=None))
            view = failure_view(unit, function, bare, [], local, targets)
            test = view.test if view else ""
        return Failing(
            kind="status",
            success=literal(unit, returns, success, target),
            last_resort=last_resort,
            error=path,
            code=code,
            test=test,
            fault_method=self.faults[path].name,
        )


def _outputs(plan: CallPlan) -> list[roles.Output]:
    results = [each.output for each in plan.arguments if type(each) is roles.Result]
    return [plan.returned, *results] if plan.returned else results


def _safety(addresses: list[str]) -> list[str]:
    if not addresses:
        return []
    return safety_section(
        "These hold addresses that nothing checks. Use and give them as callers expect:",
        [f"`{name}`" if name else "the return value" for name in addresses],
    )
