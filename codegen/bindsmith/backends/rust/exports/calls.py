"""Makes the views of the arguments and results of one exported function."""

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.rust.argument_views import (
    ArgumentView,
    ResultView,
    SliceView,
    TextView,
)
from bindsmith.backends.rust.arguments import Arguments
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.exports.arguments import (
    BufferView,
    ContextView,
    GivenCountView,
    HeldView,
    NewObjectView,
    table_view,
)
from bindsmith.backends.rust.exports.callbacks import callback_view, context_view
from bindsmith.backends.rust.owners import blank
from bindsmith.model.items import Function, Param
from bindsmith.model.targets import Targets
from bindsmith.model.types import Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.exports.handles import Managed, ManagedHandles

#: The roles that an exported function has and a COM interface's slot does not.
_OWN_ROLES = (
    roles.Consumed,
    roles.Closure,
    roles.UserData,
    roles.UserDataDestructor,
    roles.Count,
)


class Pointee(Struct, frozen=True, gc=False):
    """The memory that an argument points at."""

    name: str
    is_written: bool
    #: The view that knows its length. Both are None if it is a single value.
    slice: SliceView | None = None
    text: TextView | None = None
    #: Whether it is zeroed first, since the caller need not have initialised it.
    is_cleared: bool = False
    #: The one slice whose length this is. If that slice is null, this may be uninitialised.
    length_of: str = ""


class Call:
    def __init__(
        self,
        unit: Unit,
        handles: ManagedHandles,
        function: Function,
        plan: CallPlan,
        names: list[str],
        targets: Targets,
    ) -> None:
        self._unit, self._handles, self._function = unit, handles, function
        self._plan, self._names, self._targets = plan, names, targets
        self._taken = list(names)
        #: The local for the return value.
        self.local = self.invent("returned")
        self.arguments = self._views_of_slots()
        self._held: dict[int, tuple[Managed, HeldView]] = {}
        for position, argument in enumerate(plan.arguments):
            self._add_input(argument, position)
        #: The position of the argument that new objects may borrow from, if any does.
        self.source: int | None = None
        self.returned = plan.returned and self._given(plan.returned, None)
        for position, argument in enumerate(plan.arguments):
            if type(argument) is roles.Result:
                given = self._given(argument.output, position)
                self.arguments[position] = given or self.arguments[position]
        self.pointees = [
            pointee
            for argument, view in zip(plan.arguments, self.arguments, strict=True)
            if (pointee := _pointee(argument, view, plan, names))
        ]
        self.pointees.sort(key=lambda each: each.slice is not None)

    def invent(self, name: str) -> str:
        self._taken.append(local := self._unit.names.local(name, self._taken))
        return local

    def _views_of_slots(self) -> list[ArgumentView]:
        def shared(argument: roles.Argument) -> roles.Argument:
            if type(argument) is roles.Result:
                return replace(argument, output=roles.Output(argument.output.type))
            is_own = isinstance(argument, _OWN_ROLES)
            return roles.Zero(argument.param) if is_own else argument

        plan = replace(self._plan, arguments=tuple(map(shared, self._plan.arguments)))
        facts = self._function, plan, self._names, self._targets
        views = Arguments(self._unit, *facts).views
        self._taken += [getattr(view, "given", "") for view in views]
        return views

    def _add_input(self, argument: roles.Argument, position: int) -> None:
        name, view = self._names[position], self.arguments[position]
        if type(argument) is roles.Value:
            view = self._hold(argument.param.type, argument.param, position) or view
        elif type(argument) is roles.Consumed:
            held = self._hold(argument.handle, argument.param, position)
            assert held
            is_conditional = argument.on_success and self._plan.can_fail
            view = replace(
                held,
                closes="on_success" if is_conditional else "always",
                is_optional=held.is_optional and not argument.closes,
                by_pointer=argument.by_pointer,
                blank=blank(self._unit, argument.handle, self._targets),
            )
        elif type(argument) is roles.UserData:
            view = context_view(self._plan, position, self._names, self.invent)
        elif type(argument) is roles.Closure:
            facts = self._plan, position, self._names, self._targets
            view = callback_view(self._unit, *facts)
        elif type(argument) is roles.Count:
            view = GivenCountView(name, argument.param.optional)
        self.arguments[position] = view

    def _hold(self, type_: Type, param: Param, position: int) -> HeldView | None:
        if not (managed := self._handles.of_type(type_)):
            return None
        table = table_view(self._unit, managed)
        view = HeldView(self._names[position], table=table, is_optional=param.optional)
        self._held[position] = managed, view
        return view

    def _given(self, output: roles.Output, position: int | None) -> ArgumentView | None:
        """The view of a result that the generated code owns."""
        name, given, is_optional = self.local, self.local, False
        if position is not None:
            view = self.arguments[position]
            assert isinstance(view, ResultView)
            name, given, is_optional = view.name, view.given, view.is_optional
        start = blank(self._unit, output.type, self._targets)
        if output.encoding or output.items:
            return self._buffer(output, name, given, is_optional, position)
        if not (output.ownership and (managed := self._handles.of_type(output.type))):
            return None
        contexts = [each for each in self.arguments if type(each) is ContextView]
        return NewObjectView(
            name,
            given=given,
            is_returned=position is None,
            is_optional=is_optional,
            may_be_absent=is_optional or not self._plan.can_fail,
            blank=start,
            table=table_view(self._unit, managed),
            source=self._source_of(managed),
            gate_guards=tuple(
                each.gate_guard for each in contexts if each.keeper == name
            ),
        )

    def _source_of(self, child: Managed) -> HeldView | None:
        """The argument that a new object borrows from: its parent, or else a sibling.

        Only one argument gets the child's lifetime, so no argument can be stored in another.
        """
        parents = [
            n for n, (m, _) in self._held.items() if m.handle.name in child.ancestors
        ]
        siblings = [
            position
            for position, (other, _) in self._held.items()
            if other.ancestors and other.ancestors[0] in child.ancestors
        ]
        candidates = [n for n in parents + siblings if self.source in (None, n)]
        if not candidates:
            return None
        self.source = position = candidates[0]
        view = self.arguments[position]
        assert type(view) is HeldView
        relation = view.relation or ("parent" if position in parents else "sibling")
        if relation == "parent" and position not in parents:
            return None
        self.arguments[position] = view = replace(view, relation=relation)
        return view

    def _buffer(
        self,
        output: roles.Output,
        name: str,
        given: str,
        is_optional: bool,
        position: int | None,
    ) -> BufferView:
        spell, items = self._unit.spell, output.items
        keepers = (view.name for _, view in self._held.values() if not view.is_optional)
        if output.encoding and output.encoding != "utf-8":
            element = spell.code_unit(output.encoding)
        else:
            element = spell.element(items.element) if items else "u8"
        is_narrow = output.encoding == "utf-8"
        key = self._function.name + ("" if position is None else f".{position}")
        return BufferView(
            name,
            given=given,
            is_returned=position is None,
            is_optional=is_optional,
            may_be_absent=is_optional
            or not self._plan.can_fail
            or bool(items and items.may_be_absent and position is not None),
            blank=blank(self._unit, output.type, self._targets),
            kind=(
                ("units" if output.encoding else "elements")
                if items
                else ("text" if is_narrow else "wide_text")
            ),
            element=element,
            is_owned=bool(output.ownership),
            key=key,
            keeper=next(keepers, ""),
            count="" if not items or items.count is None else self._names[items.count],
            size=items.size if items else None,
            in_bytes=bool(items and items.in_bytes),
        )


def _pointee(
    argument: roles.Argument, view: ArgumentView, plan: CallPlan, names: list[str]
) -> Pointee | None:
    if type(argument) is roles.Slice and type(view) is SliceView:
        is_output = argument.mutable and argument.param.direction == "out"
        return Pointee(view.name, argument.mutable, view, is_cleared=is_output)
    if type(view) is TextView:
        return Pointee(view.name, False, text=view)
    if type(argument) is roles.Reference:
        return Pointee(view.name, argument.mutable)
    if type(argument) is roles.Length:
        first, *others = argument.slices
        may_ask = (
            argument.mutable and plan.arguments[first].param.optional and not others
        )
        pointee = Pointee(view.name, argument.mutable, length_of=names[first] * may_ask)
        return pointee if argument.by_pointer else None
    is_output = view.is_result or type(view) is GivenCountView
    return Pointee(view.name, True) if is_output else None
