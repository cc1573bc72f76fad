"""Views of wrappers, which spell a call plan: borrowed arguments in, results and errors out."""

from msgspec import Struct

from bindsmith.backends.rust.argument_views import (
    ArgumentView,
    ConsumedView,
    FilledView,
    ObjectResultView,
    ResultView,
    UserDataView,
)
from bindsmith.backends.rust.arguments import Arguments
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.errors import FailureView, failure_view
from bindsmith.backends.rust.lending import NO_MEMBER, MemberCall
from bindsmith.model.items import Routine
from bindsmith.model.targets import Targets
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import HResult
from bindsmith.passes.calls.ownership import with_usable_destructors
from bindsmith.passes.calls.status import returns_status


class Wrapper(Struct, frozen=True, gc=False):
    """The body and signature of a wrapper, without its name, attributes or callee."""

    #: Its type parameters, each an interface.
    generics: list[str]
    arguments: list[ArgumentView]
    #: The return value, if the user gets it.
    returned: list[ResultView]
    #: The local for the return value. Empty if nothing reads it after the call.
    local: str
    failure: FailureView | None
    #: Whether the call is the wrapper's last expression.
    is_direct: bool
    #: Whether the wrapper's last expression needs an `Ok` around it.
    needs_ok: bool
    #: Whether it returns a bare status and not a `Result`.
    must_use: bool
    #: The local for the wrapper's result, if closures need cleaning up after it is built.
    outcome: str = ""
    #: Whether the call may run a closure that C keeps, and so must resume that closure's panic.
    resumes: bool = False
    #: For a call that is repeated, the local for each return value. Empty if nothing reads it.
    answer: str = ""
    #: Whether the callee writes its struct result through a hidden pointer after `this`.
    result_pointer: bool = False


def _reads_answer(view: ArgumentView) -> bool:
    return type(view) is FilledView and (
        view.count == view.returned or bool(view.incomplete)
    )


def wrapper_of(
    unit: Unit,
    routine: Routine,
    plan: CallPlan,
    names: list[str],
    targets: Targets,
    member: MemberCall = NO_MEMBER,
) -> Wrapper:
    """The view of a call's wrapper. A result whose destructor Rust cannot call has no owner."""
    if plan.destructors:
        plan = with_usable_destructors(plan, targets, unit.crate.abi.can_call)
    arguments = Arguments(unit, routine, plan, names, targets, member)
    views = arguments.views
    returned = [arguments.returned(plan.returned)] if plan.returned else []
    is_converted = any(view.owner or view.unit or view.tied for view in returned)
    is_converted |= bool(plan.given_items)
    results = [view for view in views if view.is_result]
    may_be_undefined = any(getattr(view, "undefined_if", ()) for view in results)
    is_looked_at = returned or plan.can_fail or may_be_undefined
    is_tested = plan.can_fail and type(plan.failure) is not HResult
    ends_in_result = any(isinstance(v, ObjectResultView) and v.is_last for v in results)
    is_given_later = any(type(v) is ConsumedView and v.on_success for v in views)
    resumes = unit.crate.keeps_closures
    if resumes:
        unit.runtime.use("kept")
    is_enclosed = resumes or UserDataView in map(type, views)
    return Wrapper(
        list(arguments.generics.values()),
        views,
        returned,
        arguments.local if is_looked_at else "",
        failure_view(unit, routine, plan, names, arguments.local, targets),
        is_direct=not (results or is_tested or is_converted or is_given_later),
        outcome=arguments.outcome if is_enclosed else "",
        resumes=resumes,
        answer=(
            arguments.local if is_looked_at or any(map(_reads_answer, views)) else ""
        ),
        must_use=bool(returned)
        and not plan.can_fail
        and returns_status(routine, unit.index),
        needs_ok=plan.can_fail and not ends_in_result,
    )
