"""Views of what a call gives: its return value and its `out` parameters."""

from bindsmith.backends.python import views
from bindsmith.backends.python.buffers import Buffers
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.mappings import mapping_source
from bindsmith.backends.python.scopes import CallScope
from bindsmith.backends.python.types import ADDED, ADDRESS, TEXT_POINTERS
from bindsmith.model.items import Enum, Handle, Item, Opaque, Param, Record
from bindsmith.model.types import (
    GUID,
    HRESULT,
    Array,
    Pointer,
    Primitive,
    Type,
    element_of,
)
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import LastError
from bindsmith.passes.objects.lending import NO_LENDING, Tie, lending_of

_LENT = (roles.Value, roles.Retained, roles.Reference, roles.Slice, roles.Text)


class Outputs:
    def __init__(self, plan: CallPlan, scope: CallScope, context: Context) -> None:
        self._plan, self._scope, self._context = plan, scope, context
        self._types, self._hints, self._index = (
            context.types,
            scope.hints,
            context.index,
        )
        results = [a.output for a in plan.arguments if type(a) is roles.Result]
        given = [each for each in (plan.returned, *results) if each]
        #: Whether a result may point into an argument, which must then be a `Loan`.
        self.needs_loans = any(map(self._may_borrow, given)) and bool(self._lenders)
        is_raw = context.package.raw
        self.lending = (
            NO_LENDING if is_raw else lending_of(scope.routine, plan, self._index)
        )
        self.return_type = self._return_type()
        self.returns = self._types.passed(self.return_type, is_result=True)
        self.buffers = Buffers(plan, scope, context, self.returns)

    def _return_type(self) -> Type:
        """C's return type. Text becomes a plain pointer if ctypes must not read it on return."""
        type_, returned = self._scope.routine.returns, self._plan.returned
        plain = self._types.plain(type_)
        is_address = type(self._plan.failure) is LastError and any(
            self._plan.failure.values
        )
        is_address |= bool(returned and (returned.encoding or returned.ownership))
        is_address |= bool(returned and returned.items)
        is_text = self._types.spell(type_) in TEXT_POINTERS.values()
        if is_address and is_text and type(plain) is Pointer:
            return Pointer(plain.target)
        return type_

    def view(
        self, given: roles.Output, type_: Type, in_room: bool = False
    ) -> views.Output:
        """The view of a result, which the user gets as `type_`.

        `in_room` says that C writes it through an `out` parameter, and does not return it.
        """
        types, hints = self._types, self._hints
        owner = self._owner(given)
        if given.items:
            return self.buffers.given(given, owner)
        if given.mapped is not None:
            size = self.buffers.computed(given.mapped)
            if source := self._param_of(given).mapped_from:
                size += f", {mapping_source(self._scope, source, self._context)}"
            return views.Output("mapped", ADDRESS, "_rt.Mapped", size=size)
        if given.encoding:
            pointer = self._index.unalias(given.type)
            assert isinstance(pointer, Pointer)
            hint = f"{hints.builtins['str']} | None"
            return views.Output("text", types.unit(pointer.target), hint, owner)
        ctype, plain, item = (
            types.spell(type_),
            types.plain(type_),
            types.item_of(type_),
        )
        hint = hints.ctype(type_) if type(plain) is Array else hints.value(type_)
        if given.holder:
            return views.Output("other", ctype, hint, is_holder=True)
        if owner and type(plain) is Pointer:
            hint = f"_rt.Owned[{hints.value(Pointer(plain.target))}]"
        if (tie := self._tie(given)) and not owner and tie.lenders:
            sources = [self._scope.names[position] for position in tie.lenders]
            return views.Output("other", ctype, hint, borrowed_from=sources)
        if isinstance(item, Enum | Handle):
            return views.Output("named", ctype, hint, owner)
        if self.needs_loans and self._may_borrow(given):
            return views.Output("other", ctype, hint, owner, self._lenders)
        is_number = type(plain) is Primitive and plain.name not in ADDED
        is_plain = is_number or plain == GUID or type(item) is Record
        if not in_room and ctype == ADDRESS and not owner:
            is_plain = True
        elif in_room and plain == HRESULT:
            is_plain = False
        return views.Output("plain" if is_plain else "other", ctype, hint, owner)

    def _param_of(self, given: roles.Output) -> Param:
        results = (a for a in self._plan.arguments if type(a) is roles.Result)
        return next(each.param for each in results if each.output is given)

    def _owner(self, given: roles.Output) -> views.Owner | None:
        if not (ownership := given.ownership):
            return None
        source, names = ownership.unless_equal_to, self._scope.names
        tie = self._tie(given) or Tie("owned", None)
        return views.Owner(
            destructor=self._types.native(ownership.destructor),
            by_address=ownership.by_address,
            unless="" if source is None else self._scope.local(source),
            made_from=() if given.encoding else self._inputs((Pointer, Handle)),
            parents=[names[position] for position in tie.lenders],
            peers=[names[position] for position in tie.peers],
        )

    def _tie(self, given: roles.Output) -> Tie | None:
        for position, tie in self.lending.results.items():
            argument = None if position is None else self._plan.arguments[position]
            output = (
                argument.output
                if type(argument) is roles.Result
                else self._plan.returned
            )
            if output is given:
                return tie
        return None

    @property
    def _lenders(self) -> list[str]:
        return self._inputs((Pointer, Record))

    def _inputs(self, kinds: tuple[type, ...]) -> list[str]:
        """The variables of the arguments that C only borrows, if their types are of these kinds."""
        types = self._types
        return [
            self._scope.local(position)
            for position, argument in enumerate(self._plan.arguments)
            if isinstance(argument, _LENT) and not self._scope.frees
            if position not in self._scope.freed
            for type_ in [argument.param.type]
            if isinstance(types.item_of(type_) or types.plain(type_), kinds)
        ]

    def _may_borrow(self, given: roles.Output) -> bool:
        """Whether a result is, or may hold, a pointer into memory that Python owns."""
        if given.encoding or given.ownership or given.items or given.holder:
            return False
        plain, item = self._types.plain(given.type), self._types.item_of(given.type)
        if type(plain) is Pointer:
            return type(self._types.item_of(plain.target)) is not Opaque
        return self._may_hold_pointers(item)

    def _may_hold_pointers(self, item: Item | None) -> bool:
        return type(item) is Record and any(
            type(self._index.underlying(element_of(field.type))) is not Primitive
            for field in item.fields
        )

    def copies(self) -> list[views.Copy]:
        """The records into which C might copy pointers from the call's other records."""
        if len(self._plan.arguments) < 2:
            return []
        records: dict[str, bool] = {}
        for position, argument in enumerate(self._plan.arguments):
            if isinstance(argument, roles.Value | roles.Reference):
                plain = self._types.plain(argument.param.type)
                held = plain.target if type(plain) is Pointer else plain
                if self._may_hold_pointers(self._types.item_of(held)):
                    is_written = type(plain) is Pointer and not plain.const
                    records[self._scope.local(position)] = is_written
        return [
            views.Copy(record, [other for other in records if other != record])
            for record, is_written in records.items()
            if is_written and len(records) > 1
        ]
