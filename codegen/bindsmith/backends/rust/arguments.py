"""Makes the view of each argument of a call, from its role."""

from functools import cached_property
from typing import assert_never

from msgspec.structs import asdict, replace

from bindsmith.backends.rust.argument_views import (
    ArgumentView,
    ClosureView,
    ConsumedView,
    CountView,
    DescriptorView,
    Extent,
    FilledView,
    IidView,
    ItemsView,
    LengthView,
    LentSliceView,
    LentView,
    Measured,
    NestedSliceView,
    ObjectResultView,
    ObjectsView,
    ObjectView,
    ReferenceView,
    RequestView,
    ResultView,
    RetainedView,
    SliceView,
    StrideView,
    TextOrIdView,
    TextView,
    UserDataDestructorView,
    UserDataView,
    ValueView,
    ZeroView,
)
from bindsmith.backends.rust.closures import (
    Closures,
)
from bindsmith.backends.rust.computed_lengths import Computed, expression_of
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.errors import failure_test
from bindsmith.backends.rust.holders import owner_type
from bindsmith.backends.rust.lending import NO_MEMBER, MemberCall, tied
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.owners import Owner, blank, owner_of
from bindsmith.backends.rust.tags import is_tagged
from bindsmith.model.items import Param, Routine
from bindsmith.model.sizes import Size
from bindsmith.model.targets import Targets
from bindsmith.model.types import GUID, VOID, Pointer, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.buffers import outlasts_failure
from bindsmith.passes.calls.call_plan import CallPlan, is_plain
from bindsmith.passes.calls.failures import Status
from bindsmith.passes.calls.holders import tagged_union_of


def _is_exclusive(argument: roles.Reference | roles.Slice) -> bool:
    """Whether the callee may write to the argument, or to memory that it points at."""
    return argument.mutable or bool(
        argument.descriptor and argument.descriptor.is_written
    )


class Arguments:
    """Makes the views of one call's arguments, and notes what they use of the runtime."""

    def __init__(
        self,
        unit: Unit,
        routine: Routine,
        plan: CallPlan,
        names: list[str],
        targets: Targets,
        member: MemberCall = NO_MEMBER,
    ) -> None:
        self._member = member
        self._unit, self._spell, self._use = unit, unit.spell, unit.runtime.use
        self._routine, self._plan = routine, plan
        self._names, self._targets = names, targets
        self._taken = list(names)
        #: Whether a wrong argument gives an error. If not, the wrapper panics.
        self._refuses = plan.can_fail and type(plan.failure) is not Status
        #: The wrapper's local for the return value.
        self.local = unit.names.local("result", names)
        #: Maps the position of each requested interface to its type parameter.
        self.generics: dict[int, str] = {}
        self.views = [self._view(each, n) for n, each in enumerate(plan.arguments)]

    @cached_property
    def outcome(self) -> str:
        """The local that holds the wrapper's result while it cleans up after its closures."""
        return self._invent("outcome")

    @cached_property
    def _closures(self) -> Closures:
        facts = self._routine, self._plan, self._names, self._targets
        return Closures(self._unit, *facts, self._invent, self.outcome)

    def returned(self, output: roles.Output) -> ResultView:
        owner = self._owner(self.local, output)
        view = ResultView(
            self.local,
            self._spell(output.type),
            is_optional=False,
            given="",
            is_last=self._ends_with_owner(output),
            key="",
            returned="",
            undefined_if=(),
            unit=self._code_unit(output.encoding),
            owner=owner,
        )
        return self._with_tie(view, None, output)

    def _view(self, argument: roles.Argument, position: int) -> ArgumentView:
        spell, param, name = self._spell, argument.param, self._names[position]
        match argument:
            case roles.Value() if position in self._member.lending.lent:
                return self._lent(param, position)
            case roles.Value() | roles.FunctionPointer() | roles.Retained():
                view = ValueView if is_plain(argument) else RetainedView
                return view(name, spell.parameter(param.type))
            case roles.Consumed():
                return self._consumed(argument, position)
            case roles.Closure():
                return ClosureView(name, self._closures.trampoline(argument, position))
            case roles.UserData():
                return UserDataView(name, self._closures.groups[position])
            case roles.UserDataDestructor():
                release = self._closures.release(argument, name)
                return UserDataDestructorView(name, release)
            case roles.Object():
                return ObjectView(name, spell.item(argument.interface), param.optional)
            case roles.Reference():
                return self._reference(argument, name)
            case roles.Slice():
                return self._slice(argument, name, position)
            case roles.Text():
                return self._text(argument, name)
            case roles.Length() if argument.is_stride:
                return self._stride(argument, name)
            case roles.Length():
                return self._length(argument, name)
            case roles.Filled():
                return self._filled(argument, name)
            case roles.Count():
                buffer = (
                    "" if argument.room_of is None else self._names[argument.room_of]
                )
                return CountView(
                    name, spell(argument.type), argument.by_pointer, buffer
                )
            case roles.Zero():
                return ZeroView(name)
            case roles.Iid():
                by_pointer = self._unit.index.unalias(param.type) != GUID
                interface = self._generic(argument.request)
                return IidView(name, interface, by_pointer, self._is_const(param))
            case roles.Result():
                result = self._result(argument, name)
                return self._with_tie(result, position, argument.output)
            case roles.ObjectResult() | roles.Request():
                return self._object_result(argument, position)
            case _:
                assert_never(argument)

    def _lent(self, param: Param, position: int) -> LentView:
        member, absent = self._member, ""
        if param.optional and position != member.receiver:
            is_pointer = type(self._unit.index.underlying(param.type)) is Pointer
            null = "::core::mem::zeroed()"
            absent = (
                null if is_pointer else blank(self._unit, param.type, self._targets)
            )
        return LentView(
            self._names[position],
            self._spell(param.type),
            self._spell.runtime("Lend"),
            absent,
            position == member.receiver,
            member.is_lender(position),
            member.is_peer(position),
        )

    def _consumed(self, argument: roles.Consumed, position: int) -> ConsumedView:
        self._use("owned")
        name, plan, owner = self._names[position], self._plan, ""
        given = plan.returned
        # With no handle to close, a destructor would have no text or owner to return.
        if not argument.closes or (given and (given.encoding or given.ownership)):
            owner = self._unit.names.local(
                f"{name.removeprefix('r#')}_owner", self._taken
            )
            self._taken.append(owner)
        return ConsumedView(
            name,
            self._spell.parameter(argument.handle),
            argument.by_pointer,
            owner,
            argument.on_success and plan.can_fail,
            plan.can_fail,
            bool(given),
            self._member.consumed_type(self._unit, position),
            position == self._member.receiver,
            self._closures.ending_with(argument, self._routine.name, name),
        )

    def _with_tie(
        self, view: ResultView, position: int | None, output: roles.Output
    ) -> ResultView:
        if output.items:
            return self._with_items(view, output.items)
        tie = self._member.lending.results.get(position)
        if not (result := tied(self._unit, tie, output.type)):
            return view
        is_last = view.is_last and not result.may_be_absent
        return replace(view, tied=result, is_last=is_last)

    def _reference(self, argument: roles.Reference, name: str) -> ReferenceView:
        param = argument.param
        if param.optional:
            self._use("arguments")
        is_reborrowed = argument.mutable and param.optional and self._plan.asks_twice
        if twin := argument.descriptor:
            type_ = f"{self._spell.twin(twin.record)}<'_>"
            access = param.optional, _is_exclusive(argument), self._is_const(param)
            return DescriptorView(
                name, type_, *access, converts=False, is_reborrowed=is_reborrowed
            )
        converts = not (argument.mutable or param.optional or param.retained_by)
        return ReferenceView(
            name,
            self._spell(argument.type),
            param.optional,
            argument.mutable,
            self._is_const(param),
            converts and is_tagged(self._unit, argument.type),
            argument.mutable and not param.optional and self._is_variant(argument.type),
            is_reborrowed,
        )

    def _is_variant(self, type_: Type) -> bool:
        index = self._unit.index
        if not tagged_union_of(index.item_behind(type_), index):
            return False
        self._use("variants")
        return True

    def _slice(self, argument: roles.Slice, name: str, position: int) -> SliceView:
        param, length = argument.param, None
        if param.optional:
            self._use("arguments")
        if argument.length is not None:
            told = self._plan.arguments[argument.length]
            assert isinstance(told, roles.Length)
            depth = len(newtypes(self._unit, told.type, self._targets[0]))
            teller = self._names[argument.length]
            length = Extent(teller, told.by_pointer, depth, argument.in_bytes)
        access = param.optional, _is_exclusive(argument), self._is_const(param)
        extent = length, argument.count, self._computed(argument.computed, name)
        if argument.interface:
            if not argument.mutable:
                self._use("buffer")
            interface = self._spell.item(argument.interface)
            is_overwritten = argument.mutable and param.direction == "out"
            return ObjectsView(name, interface, *access, *extent, is_overwritten)
        if position in self._member.lending.lent:
            handle, trait = self._spell(argument.element), self._spell.runtime("Lend")
            return LentSliceView(name, handle, *access, *extent, trait)
        # A list that the library keeps cannot be a copy that ends with the call.
        if argument.inner_length is not None and not param.retained_by:
            self._use("items")
            inner = self._unit.index.unalias(argument.element)
            assert type(inner) is Pointer
            has_fields = "." in str(argument.inner_length)
            at = self._invent("position") if has_fields else "_"
            needed = self._computed(argument.inner_length, name, f"[{at}]")
            element = self._spell.element(inner.target)
            return NestedSliceView(name, element, *access, length, None, needed, at)
        element = self._spell.element(argument.element)
        if twin := argument.descriptor:
            element = f"{self._spell.twin(twin.record)}<'_>"
        return SliceView(name, element, *access, *extent)

    def _computed(
        self, size: Size | None, name: str, element: str = ""
    ) -> Computed | None:
        if size is None:
            return None
        facts = self._plan.arguments, self._names, self._unit, self._targets[0]
        return Computed(expression_of(size, *facts, element), name, self._refuses)

    def _stride(self, argument: roles.Length, name: str) -> StrideView:
        self._use("arguments")
        elements = self._plan.arguments[argument.slices[0]]
        assert isinstance(elements, roles.Slice)
        element = self._spell.element(elements.element)
        return StrideView(name, self._spell(argument.type), element, self._refuses)

    def _text(self, argument: roles.Text, name: str) -> TextView:
        param, is_wide = argument.param, argument.encoding != "utf-8"
        unit = self._code_unit(argument.encoding) if is_wide else "u8"
        facts = unit, param.optional, False, self._is_const(param), is_wide
        if param.or_id:
            self._use("ids")
            pointer = self._spell.parameter(param.type)
            return TextOrIdView(name, *facts, self._refuses, pointer)
        if param.optional:
            self._use("arguments")
        return TextView(name, *facts, self._refuses)

    def _length(self, argument: roles.Length, name: str) -> LengthView:
        self._use("arguments")
        slices = []
        for position in argument.slices:
            each = self._plan.arguments[position]
            assert isinstance(each, roles.Slice)
            facts = each.param.optional, _is_exclusive(each), each.in_bytes
            slices.append(Measured(self._names[position], *facts))
        return LengthView(
            name,
            self._spell(argument.type),
            tuple(newtypes(self._unit, argument.type, self._targets[0])),
            tuple(slices),
            argument.by_pointer,
            self._is_const(argument.param),
            self._refuses,
            self._given(name) if argument.mutable else "",
            argument.param.name,
        )

    def _result(self, argument: roles.Result, name: str) -> ResultView:
        unit, param, output = self._unit, argument.param, argument.output
        if output.type == Pointer(VOID):
            self._use("memory")
        is_read = bool(output.ownership or output.encoding or output.items)
        return ResultView(
            name,
            self._spell(output.type),
            param.optional,
            self._given(name),
            self._ends_with_owner(output),
            param.name,
            self.local,
            self._undefined_if(param) if is_read else (),
            blank(unit, output.type, self._targets),
            self._code_unit(output.encoding),
            self._owner(name, output),
            holder=owner_type(unit, output.holder) if output.holder else "",
        )

    def _undefined_if(self, param: Param) -> tuple[str, ...]:
        returns, target = self._routine.returns, self._targets[0]
        values = param.undefined_if_returns
        return tuple(literal(self._unit, returns, each, target) for each in values)

    def _with_items(self, view: ResultView, items: roles.Items) -> ItemsView:
        self._use("items")
        counter = items.counter
        return ItemsView(
            **asdict(view),
            element=view.unit or self._spell.element(items.element),
            count=str(items.size) if items.count is None else self._names[items.count],
            counter=self._spell.raw(counter) if counter else "",
            counter_arguments=tuple(self.views) if counter else (),
            in_bytes=items.in_bytes,
            may_be_absent=items.may_be_absent,
            keeps_owner=items.keeps_owner,
        )

    def _filled(self, buffer: roles.Filled, name: str) -> FilledView:
        self._use("items")
        unit, returns, target = self._unit, self._routine.returns, self._targets[0]
        count = self.local if buffer.is_count_returned else ""
        return FilledView(
            name,
            element=self._code_unit(buffer.encoding)
            or unit.spell.element(buffer.element),
            blank=blank(unit, buffer.element, self._targets),
            size=buffer.size or 0,
            computed=self._computed(buffer.computed, name),
            count=count if buffer.count is None else self._names[buffer.count],
            returned=self.local,
            incomplete=tuple(
                literal(unit, returns, v, target) for v in buffer.incomplete
            ),
            error_key=buffer.param.name if outlasts_failure(buffer, unit.index) else "",
            is_text=bool(buffer.encoding),
            in_bytes=buffer.in_bytes,
            may_be_absent=buffer.may_be_absent,
        )

    def _object_result(
        self, argument: roles.ObjectResult | roles.Request, position: int
    ) -> ObjectResultView:
        param, name = argument.param, self._names[position]
        may_be_absent = argument.may_be_absent
        if not may_be_absent:
            self._use("hresult")
        is_last = not may_be_absent and self._has_one_result()
        facts = (
            param.optional,
            self._given(name),
            is_last,
            param.name,
            self.local,
            self._undefined_if(param),
            may_be_absent,
            param.borrowed,
            isinstance(argument, roles.ObjectResult) and argument.interface.agile,
        )
        if isinstance(argument, roles.ObjectResult):
            return ObjectResultView(name, self._spell.item(argument.interface), *facts)
        self._use("com")
        iid = self._names[argument.iid]
        return RequestView(name, self._generic(position), *facts, iid)

    def _owner(self, name: str, output: roles.Output) -> Owner | None:
        unit, target = self._unit, self._targets[0]
        owner = owner_of(unit, name, output, self._names, target)
        if not (owner and owner.closures and output.ownership):
            return owner
        destructor = output.ownership.destructor
        plan = unit.crate.package.plan_of(destructor, self._targets)
        failed = failure_test(unit, destructor, plan, "_status", target)
        return replace(owner, stays_open=failed)

    def _has_one_result(self) -> bool:
        return len(self._plan.results) + bool(self._plan.returned) == 1

    def _ends_with_owner(self, output: roles.Output) -> bool:
        is_owner = bool(output.ownership or output.holder) and not (
            output.encoding or output.items
        )
        return is_owner and self._has_one_result() and not self._plan.can_fail

    def _code_unit(self, encoding: roles.Encoding | None) -> str:
        return self._spell.code_unit(encoding) if encoding else ""

    def _is_const(self, param: Param) -> bool:
        pointer = self._unit.index.unalias(param.type)
        return type(pointer) is Pointer and pointer.const

    def _generic(self, request: int) -> str:
        if request not in self.generics:
            name = f"T{len(self.generics) + 1}" if self.generics else "T"
            self.generics[request] = self._unit.names.generic(name)
        return self.generics[request]

    def _given(self, name: str) -> str:
        return self._invent(f"{name.removeprefix('r#')}_value")

    def _invent(self, name: str) -> str:
        local = self._unit.names.local(name, self._taken)
        self._taken.append(local)
        return local
