"""The view of a call, which is either a function or a method."""

from collections.abc import Sequence

from bindsmith.backends.python import views
from bindsmith.backends.python.arguments import Arguments
from bindsmith.backends.python.arrays import ArrayArguments
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.docs import doc_of, with_sections
from bindsmith.backends.python.errors import failure_view
from bindsmith.backends.python.mappings import unmappings
from bindsmith.backends.python.retention import release_of, retained_arguments
from bindsmith.backends.python.scopes import CallScope
from bindsmith.model.items import Function
from bindsmith.model.targets import Targets
from bindsmith.passes.arrays import ArrayCall


def call_views(
    scope: CallScope,
    title: str,
    targets: Targets,
    context: Context,
    slot: int | None = None,
    checked: ArrayCall | None = None,
) -> tuple[views.Call, views.RawCall]:
    """The views of a call's wrapper and of its raw call.

    `title` is the function's name, or `Interface.Method`.
    """
    routine, name = scope.routine, title.rpartition(".")[2]
    plan = context.package.plan_of(routine, targets, context.shared.passing.can_call)
    ordinary = Arguments(plan, scope, context)
    maker = (
        ArrayArguments(checked, title, ordinary, scope, context)
        if checked
        else ordinary
    )
    arguments = [maker.view(position) for position in range(len(routine.params))]
    returned = None
    if plan.returned:
        returned = ordinary.outputs.view(plan.returned, routine.returns)
    given = [argument for argument in arguments if argument.gives]
    hints = [returned.hint] if returned else []
    hints += [argument.gives for argument in given]
    never_returns = type(routine) is Function and routine.noreturn
    is_variadic = type(routine) is Function and routine.variadic
    variadic = scope.invent("values") if is_variadic else ""
    arrays = [each for each in arguments if isinstance(each, views.AnyArray)]
    lent = [each for each in arrays if isinstance(each, views.Array)]
    has_rivals = len(lent) > 1 and any("written" in each.options for each in lent)
    extensions = checked.extensions if checked else {}
    call = views.Call(
        name=name,
        title=title,
        doc=_doc(scope, arguments, returned is not None),
        deprecated=routine.deprecated,
        native=scope.native,
        slot=slot,
        keep_gil=bool(routine.keep_gil),
        parameters=_parameters(arguments, slot is not None, variadic),
        variadic=variadic,
        arguments=arguments,
        overlap=None if checked else ordinary.overlap(),
        copies=ordinary.outputs.copies(),
        lengths=ordinary.outputs.buffers.lengths(arguments),
        asked=[a for a in arguments if type(a) is views.Filled and a.count],
        returns=ordinary.outputs.returns,
        result=scope.result,
        returned=returned,
        failure=failure_view(plan, arguments, scope, targets, context),
        results=[scope.result] * bool(returned) + [each.given for each in given],
        result_type="_t.NoReturn" if never_returns else _result_type(hints, scope),
        never_returns=never_returns,
        arrays=arrays,
        rival_arrays=lent if has_rivals else (),
        retained=retained_arguments(arguments, scope, context),
        release=release_of(plan, scope, context),
        unmappings=unmappings(plan, scope, context),
        inner_lengths=ordinary.outputs.buffers.inner_lengths(),
        cpu_flags={name: extension.flag for name, extension in extensions.items()},
        builtins=scope.hints.builtin_names,
    )
    pairs = zip(scope.names, routine.params, strict=True)
    raw = views.RawCall(
        name,
        scope.invent("self"),
        [
            views.Parameter(own, scope.hints.argument(param.type))
            for own, param in pairs
        ],
        variadic,
        scope.hints.value(ordinary.outputs.return_type),
    )
    return call, raw


def _parameters(
    arguments: Sequence[views.Argument], is_method: bool, variadic: str
) -> list[views.Parameter]:
    """The wrapper's parameters. Only the optional ones at the end get a default."""
    parameters = [views.Parameter(f"*{variadic}", "_t.Any")] if variadic else []
    may_be_left_out = not variadic
    for argument in reversed(arguments):
        if argument.takes:
            may_be_left_out &= argument.is_optional
            parameters.append(
                views.Parameter(argument.name, argument.takes, may_be_left_out)
            )
    if is_method:
        parameters.append(views.Parameter("self", ""))
    return parameters[::-1]


def _result_type(hints: list[str], scope: CallScope) -> str:
    if len(hints) > 1:
        return f"{scope.hints.builtins['tuple']}[{', '.join(hints)}]"
    return hints[0] if hints else "None"


def _doc(scope: CallScope, arguments: Sequence[views.Argument], returns: bool) -> str:
    """The wrapper's docstring. It lists several results even without docs, to show their order."""
    taken, given = {}, {}
    for argument, param in zip(arguments, scope.routine.params, strict=True):
        if argument.gives:
            given[argument.name] = param.doc.strip()
        elif param.doc.strip():
            taken[argument.name] = param.doc.strip()
    doc = doc_of(scope.routine)
    if any(given.values()):
        first = {"The return value, and then:": ""} if returns else {}
        return with_sections(doc, {"Args": taken, "Returns": first | given})
    if len(given) + returns > 1:
        *names, last = ["C's return value"] * returns + [f"`{name}`" for name in given]
        doc = f"{doc}\n\nReturns {', '.join(names)} and {last}.".strip()
    return with_sections(doc, {"Args": taken})
