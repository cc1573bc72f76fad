"""Planning the library's side of a call. An argument with no better form stays as C has it."""

from collections.abc import Callable, Sequence, Set
from typing import assert_never

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Callback, Function, Handle, Param, Record
from bindsmith.model.types import VA_LIST, VOID, Named, Pointer, Type, element_of
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.planner import plan_call
from bindsmith.passes.exports.handles import ManagedHandles


class ExportPlanner:
    def __init__(
        self,
        handles: ManagedHandles,
        functions: Sequence[Function],
        index: Index,
        can_call_back: Callable[[CallPlan, Function], bool],
    ) -> None:
        """`functions` are those that the library exports."""
        self._handles, self._index = handles, index
        self._can_call_back = can_call_back
        self._frees = {f.name for f in functions if self._may_free_buffers(f)}

    def plan(self, function: Function) -> CallPlan:
        """The callers' plan, with a plain value for each role that the implementation cannot receive."""
        params = tuple(map(_with_plain_buffer, function.params))
        call = plan_call(replace(function, params=params), self._index)
        returned = call.returned and self._output(call.returned)
        told = returned.items.count if returned and returned.items else None
        if told is not None and type(call.arguments[told]) is not roles.Count:
            # The caller gives the length, so the result points into memory that something else
            # owns.
            returned = roles.Output(function.returns)
        bare = self._bare_closures(call, function)
        arguments = [
            roles.Value(each.param) if position in bare else self._argument(each)
            for position, each in enumerate(call.arguments)
        ]
        outputs = [returned, *(a.output for a in arguments if type(a) is roles.Result)]
        counts = {each.items.count for each in outputs if each and each.items}
        slices = {n for n, each in enumerate(arguments) if type(each) is roles.Slice}
        for position, each in enumerate(arguments):
            if type(each) is roles.Count and position not in counts:
                result = roles.Result(each.param, roles.Output(each.type))
                arguments[position] = result
            elif type(each) is roles.Length and not slices.issuperset(each.slices):
                for other in (position, *each.slices):
                    arguments[other] = roles.Value(arguments[other].param)
        return replace(call, arguments=tuple(arguments), returned=returned)

    def _may_free_buffers(self, function: Function) -> bool:
        types = [self._index.unalias(param.type) for param in function.params]
        returns_nothing = self._index.unalias(function.returns) == VOID
        return returns_nothing and [type(each) for each in types] == [Pointer]

    def _argument(self, argument: roles.Argument) -> roles.Argument:
        match argument:
            case roles.Result():
                return replace(argument, output=self._output(argument.output))
            case roles.Reference():
                return replace(argument, descriptor=None)
            case roles.Slice() if not argument.interface:
                return replace(argument, descriptor=None)
            case roles.Text() if not argument.param.or_id:
                return argument
            case roles.Consumed() if self._handles.of_type(argument.handle):
                return argument
            case (
                roles.Value()
                | roles.Closure()
                | roles.UserData()
                | roles.UserDataDestructor()
                | roles.Object()
                | roles.Length()
                | roles.Count()
                | roles.Zero()
                | roles.ObjectResult()
            ):
                return argument
            case (
                roles.Slice()
                | roles.Text()
                | roles.Consumed()
                | roles.Retained()
                | roles.FunctionPointer()
                | roles.Filled()
                | roles.Iid()
                | roles.Request()
            ):
                return roles.Value(argument.param)
            case _:
                assert_never(argument)

    def _output(self, output: roles.Output) -> roles.Output:
        """Reduce an output to a plain value, unless the generated code can own what it points at."""
        ownership, items = output.ownership, output.items
        if not (output.encoding or items):
            is_new = ownership and ownership.unless_equal_to is None
            is_managed = self._handles.of_type(output.type)
            return output if is_new and is_managed else roles.Output(output.type)
        can_own = type(self._index.unalias(output.type)) is Pointer
        if ownership:
            can_own &= ownership.destructor.name in self._frees
            can_own &= not ownership.by_address and ownership.unless_equal_to is None
        if items:
            can_own &= not items.counter and not self._holds(items.element, set())
        return output if can_own else roles.Output(output.type)

    def _bare_closures(self, call: CallPlan, function: Function) -> set[int]:
        """The positions of the callbacks and user data that cannot be made closures."""
        bare: set[int] = set()
        for position, data in enumerate(call.arguments):
            if type(data) is not roles.UserData:
                continue
            closures = [call.arguments[n] for n in data.closures]
            is_usable = self._can_call_back(call, function) and not any(
                type(each) is roles.Closure and each.upcall.getter for each in closures
            )
            if data.lifetime == "handle" and data.keeper is not None:
                is_usable &= self._is_managed_keeper(call.arguments[data.keeper])
            if not is_usable:
                bare |= {position, *data.closures}
                if data.lifetime == "destructor" and data.keeper is not None:
                    bare.add(data.keeper)
        return bare

    def _is_managed_keeper(self, keeper: roles.Argument) -> bool:
        if type(keeper) is roles.Result:
            return bool(self._output(keeper.output).ownership)
        is_lent = type(keeper) is roles.Value and not keeper.param.optional
        return is_lent and bool(self._handles.of_type(keeper.param.type))

    def addresses(self, call: CallPlan) -> list[str]:
        """The parameters for which the author must handle raw addresses. "" means the return value."""
        found = [""] if call.returned and self._gives_address(call.returned) else []
        return found + [a.param.name for a in call.arguments if self._has_address(a)]

    def _gives_address(self, output: roles.Output) -> bool:
        is_owned = output.encoding or output.items or output.ownership
        return not is_owned and self._is_address(output.type)

    def _has_address(self, argument: roles.Argument) -> bool:
        match argument:
            case roles.Value():
                passed = self._index.unalias(argument.param.type)
                return element_of(passed) != passed or self._is_address(passed)
            case roles.Reference():
                return self._is_address(argument.type)
            case roles.Slice():
                return self._is_address(argument.element)
            case roles.Result():
                return self._gives_address(argument.output)
            case roles.Object():
                return not self._index.is_counted(argument.interface)
            case roles.ObjectResult():
                is_counted = self._index.is_counted(argument.interface)
                return argument.param.borrowed or not is_counted
            case roles.Closure():
                returns = argument.upcall.returns
                gives = returns is not None and self._is_address(returns)
                return gives or any(map(self._has_address, argument.upcall.arguments))
            case _:
                return False

    def _is_address(self, type_: Type) -> bool:
        """Whether a type holds a raw address.

        A managed handle does not count, since each use is checked.
        """
        return self._holds(type_, self._handles.by_name.keys())

    def _holds(self, type_: Type, harmless: Set[str]) -> bool:
        """Whether a value holds a pointer, other than in one of the `harmless` handles."""
        pending, seen = [element_of(type_)], set[Type]()
        while pending:
            if type(each := pending.pop()) is Pointer or each == VA_LIST:
                return True
            if type(each) is not Named or each in seen:
                continue
            seen.add(each)
            for item in self._index.definitions(each):
                if type(item) is Callback:
                    return True
                if type(item) is Record:
                    pending += [element_of(field.type) for field in item.fields]
                elif isinstance(item, Alias | Handle) and item.name not in harmless:
                    pending.append(element_of(item.type))
        return False


def _with_plain_buffer(param: Param) -> Param:
    """Reduce a parameter to the plain buffer that the library fills, whoever allocated it.

    With `ask_twice` it is optional, since the call that asks for the count passes null.
    """
    if param.retained_by:
        param = replace(param, retained_by="", retained=True)
    if param.mapped is not None:
        param = replace(param, mapped=None, mapped_from="")
    if param.inner_length is not None:
        param = replace(param, inner_length=None)
    if param.unsized:
        param = replace(param, unsized=False)
    if param.stride or param.computed_length is not None:
        # The author gets the raw pointer, since a slice cannot have a stride or a computed
        # length.
        param = replace(param, stride="", computed_length=None, length=None, array=True)
    if param.ask_twice is None and not param.as_result:
        return param
    is_optional = param.optional or param.ask_twice is not None
    return replace(
        param, ask_twice=None, as_result=False, optional=is_optional, direction="out"
    )
