"""Planning closures: callbacks that come with user data, and the arguments that they receive."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from bindsmith.model.arrays import wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import (
    SCOPES,
    Callback,
    Function,
    Handle,
    Param,
    Threads,
    TypeItem,
)
from bindsmith.model.types import VOID, Pointer, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.pointees import encoding_of, plain_pointer
from bindsmith.passes.objects.relations import may_be_counted

#: Gives each parameter of a callback the role that it would have in a call.
PlanArguments = Callable[[Callback, Index], Sequence[roles.Argument]]


def closure_roles(
    function: Function, index: Index, plan_arguments: PlanArguments
) -> dict[int, roles.Argument]:
    """The roles of a function's closures, their user data and their destructors, by position."""
    params = function.params
    groups: dict[str, list[int]] = {}
    for position, param in enumerate(params):
        if param.user_data:
            groups.setdefault(param.user_data, []).append(position)
    if not groups or wants_checks(function):
        return {}
    positions = {param.name: position for position, param in enumerate(params)}
    found: dict[int, roles.Argument] = {}
    for name, members in groups.items():
        at, scope = positions[name], params[members[0]].scope or ""
        keeper = None if scope in SCOPES else positions[scope]
        item = None if keeper is None else keeper_item(params[keeper], index)
        lifetime = _lifetime(scope, item, index)
        found[at] = roles.UserData(params[at], tuple(members), lifetime, keeper)
        # Any handle of the call may keep the closures, unless the scope says which does.
        holders = (
            params if keeper is None or type(item) is Callback else [params[keeper]]
        )
        travels = scope != "call" and any(_may_travel(p, index) for p in holders)
        if keeper is not None and type(item) is Callback:
            carrier = carrier_of(item) or 0
            found[keeper] = roles.UserDataDestructor(params[keeper], item, at, carrier)
        for position in members:
            param = params[position]
            callback = index.item_behind(param.type)
            assert type(callback) is Callback
            upcall = _upcall(callback, plan_arguments(callback, index), index)
            threads = _threads(param, travels)
            found[position] = roles.Closure(param, callback, at, threads, upcall)
    return found


def carrier_of(callback: Callback) -> int | None:
    """The position of the parameter in which the user data comes back."""
    marked = (n for n, param in enumerate(callback.params) if param.user_data == "")
    return next(marked, None)


def _lifetime(scope: str, keeper: object, index: Index) -> roles.Lifetime:
    if type(keeper) is Handle:
        # We cannot tell which reference to a counted handle is the last, so its closures are
        # never freed.
        is_counted = keeper.add_ref or may_be_counted(keeper, index)
        return "handle" if keeper.free and not is_counted else "forever"
    if keeper:
        return "destructor"
    return "call" if scope == "call" else "once" if scope == "once" else "forever"


def holder_of(call: CallPlan, user_data: roles.UserData, index: Index) -> int | None:
    """The position of the handle that keeps these closures alive in the library, if there is one.

    That is the handle that their `scope` names. Closures with a destructor belong to the call's
    only handle, if it is the first argument and the bindings close it.
    """
    if user_data.lifetime != "destructor":
        return user_data.keeper if user_data.lifetime == "handle" else None
    first, *others = (keeper_item(each.param, index) for each in call.arguments)
    is_alone = type(call.arguments[0]) is roles.Value and Handle not in map(
        type, others
    )
    return 0 if is_alone and is_seen_to_close(first, index) else None


def is_seen_to_close(item: TypeItem | None, index: Index) -> bool:
    """Whether it is a handle whose destructor certainly ends it."""
    return type(item) is Handle and _lifetime("", item, index) == "handle"


def _may_travel(param: Param, index: Index) -> bool:
    """Whether the parameter takes or gives a handle that may cross threads."""
    handle = keeper_item(param, index)
    return type(handle) is Handle and handle.threads in ("movable", "shared")


def _threads(param: Param, travels: bool) -> Threads:
    """Which threads may run a closure.

    A kept closure runs on whichever thread calls the library later.
    """
    if param.threads is None:
        return "one" if param.scope == "call" else "movable"
    return "movable" if param.threads == "one" and travels else param.threads


def _upcall(
    callback: Callback, planned: Sequence[roles.Argument], index: Index
) -> roles.Upcall:
    def function_named(name: object) -> Function | None:
        if type(name) is not str:
            return None
        return index.functions_meant(name, callback, callback)[0]

    arguments = tuple(_received(argument, index) for argument in planned)
    on_error = callback.on_error
    return roles.Upcall(
        arguments,
        None if index.unalias(callback.returns) == VOID else callback.returns,
        on_error if isinstance(on_error, int | float) else 0,
        getter=function_named(callback.user_data),
        reporter=function_named(on_error),
    )


def _received(argument: roles.Argument, index: Index) -> roles.Received:
    """The role of an argument that a closure receives.

    Without a conversion, it stays as C gives it.
    """
    param = argument.param
    if param.user_data == "":
        return roles.UserData(param)
    if type(argument) is roles.Result:
        return roles.Result(param, roles.Output(argument.output.type))
    if type(argument) is roles.Text and param.or_id:
        return roles.Value(param)
    if (
        type(argument) is roles.Slice
        and not param.direction
        and type(index.underlying(argument.element)) is Pointer
    ):
        # Headers rarely say `const` of a list of pointers such as `argv`.
        return replace(argument, mutable=False)
    if isinstance(argument, roles.Received):
        return argument
    return roles.Value(param)


def element_encoding(elements: roles.Slice, index: Index) -> roles.Encoding | None:
    """How each element is encoded, if a closure gets a list of texts such as `argv`."""
    is_text = elements.param.string and not elements.mutable
    return encoding_of(elements.element, index) if is_text else None


def keeps_closures(function: Function) -> bool:
    """Whether it gives C a closure that a later call may run."""
    return any(param.user_data and param.scope != "call" for param in function.params)


def keeper_type(param: Param, index: Index) -> Type:
    """The type that a `scope` refers to: the parameter's own, or the handle that an `out`
    parameter receives.
    """
    pointer = plain_pointer(param.type, index)
    is_one = param.length is param.byte_length is None and not param.array
    is_result = is_one and param.direction == "out" and not param.retained
    if pointer and is_result and type(index.item_behind(pointer.target)) is Handle:
        return param.type if pointer.const else pointer.target
    return param.type


def keeper_item(param: Param, index: Index) -> TypeItem | None:
    return index.item_behind(keeper_type(param, index))


def keeper_of(param: Param, index: Index) -> Handle:
    """The handle that a `scope` names. Use it only where the lifetime is `handle`."""
    handle = keeper_item(param, index)
    assert type(handle) is Handle
    return handle


def closure_destructors(functions: Iterable[Function], index: Index) -> set[str]:
    """The names of the destructors of the handles that keep these functions' closures."""
    keepers = (
        keeper_item(keeper, index)
        for function in functions
        for param in function.params
        if param.user_data and param.scope not in SCOPES
        for keeper in function.params
        if keeper.name == param.scope
    )
    return {handle.free for handle in keepers if type(handle) is Handle}
