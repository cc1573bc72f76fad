"""Views of the buffers that a call fills or gives, and of their counts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bindsmith.backends.python import views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.reserved import field_names
from bindsmith.backends.python.scopes import CallScope
from bindsmith.model.sizes import Operation, Size
from bindsmith.model.types import Pointer, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.buffers import outlasts_failure
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.lengths import source_of
from bindsmith.passes.record_lengths import record_behind

_LENT = (views.Value, views.Pointer, views.Slice)
_BYTES = ("None", "_c.c_char", "_c.c_uint8")


def spelled_size(size: Size, operand: Callable[[str], str]) -> Size:
    """Translate a size to Python. `operand` gives the expression for each name in it."""
    if isinstance(size, Operation):
        left, right = (spelled_size(part, operand) for part in (size.left, size.right))
        if size.operator == "/":
            return f"_rt.divided({left}, {right})"
        return Operation(size.operator, left, right)
    return size if isinstance(size, int) else operand(size)


class Buffers:
    """Makes the views of one call's buffers. `returns` is the ctypes type that C returns."""

    def __init__(
        self, plan: CallPlan, scope: CallScope, context: Context, returns: str
    ) -> None:
        self._plan, self._scope, self._returns = plan, scope, returns
        self._context, self._types = context, context.types

    def filled(self, buffer: roles.Filled, common: dict[str, Any]) -> views.Filled:
        scope, count, incomplete = self._scope, "", None
        if buffer.count is not None:
            count = f"{scope.local(buffer.count)}.value"
        elif buffer.is_count_returned:
            count = scope.result
        if buffer.incomplete:
            incomplete = views.Undefined(scope.result, self._returns, buffer.incomplete)
        is_text = bool(buffer.encoding)
        common["passed"] = f"{common['local']}.memory"
        return views.Filled(
            **common,
            gives=self._hint(buffer.element, is_text, buffer.may_be_absent),
            element=self._element(buffer.element),
            size=buffer.size or 0,
            count=count,
            computed=self.computed(buffer.computed),
            incomplete=incomplete,
            outlasts_failure=outlasts_failure(buffer, self._context.index),
            is_text=is_text,
            in_bytes=buffer.in_bytes,
            may_be_absent=buffer.may_be_absent,
        )

    def computed(self, size: Size | None) -> str:
        """The expression for a computed length. It runs after all arguments are converted."""
        return "" if size is None else str(spelled_size(size, self._operand))

    def _operand(self, path: str, element: str = "") -> str:
        """`element` is the argument that picks one struct of a list, after a comma."""
        position, member = source_of(path, self._plan.arguments, self._context.index)
        if member is None:
            name = self._scope.names[position]
            ctype = self._types.integer(self._plan.arguments[position].param.type)
            return f'_rt.integer({name}, {ctype}, "{name}")'
        record, field = member
        struct = f"_rt.struct_at({self._scope.local(position)}, {self._types.item(record)}{element})"
        return f"{struct}.{field_names(record)[field.name]}"

    def inner_lengths(self) -> list[views.InnerLength]:
        """The lists of arrays whose `inner_length` the wrapper checks."""
        scope, arguments, found = self._scope, self._plan.arguments, []
        for at, argument in enumerate(arguments):
            if type(argument) is not roles.Slice or argument.inner_length is None:
                continue
            inner = self._context.index.unalias(argument.element)
            assert type(inner) is Pointer
            position = scope.invent("position")
            operand = partial(self._operand, element=f", {position}")
            length = str(spelled_size(argument.inner_length, operand))
            names, element = (scope.names[at], scope.local(at)), self._element(
                inner.target
            )
            found.append(views.InnerLength(*names, element, position, length))
        return found

    def count(
        self, count: roles.Count, position: int, common: dict[str, Any]
    ) -> views.Count:
        address = f"_c.addressof({common['local']})"
        common["passed"] = address if count.by_pointer else common["name"]
        return views.Count(
            **common,
            ctype=self._types.integer(count.type),
            by_pointer=count.by_pointer,
            room_of="" if count.room_of is None else self._scope.local(count.room_of),
            is_read=any(items.count == position for items in self._plan.given_items),
        )

    def given(self, output: roles.Output, owner: views.Owner | None) -> views.Output:
        items, names = output.items, self._scope.names
        assert items
        count = str(items.size) if items.count is None else names[items.count]
        if items.counter:
            count = f"{self._types.native(items.counter)}.raw({', '.join(names)})"
        options = {
            "is_text": bool(output.encoding),
            "in_bytes": items.in_bytes,
            "may_be_absent": items.may_be_absent and not output.encoding,
            "keeps_owner": items.keeps_owner,
        }
        element = self._element(items.element)
        view = views.Items(
            element, count, [o for o, is_set in options.items() if is_set]
        )
        hint = self._hint(items.element, bool(output.encoding), items.may_be_absent)
        return views.Output("items", "_c.c_void_p", hint, owner, items=view)

    def lengths(self, arguments: Sequence[views.Argument]) -> list[views.Lengths]:
        """The arguments that are, or point at, a record whose length fields need checking."""
        package = self._context.package
        checked = None if package.raw else package.model.fields_with_lengths
        found = []
        for view, planned in zip(arguments, self._plan.arguments, strict=True):
            if checked and type(view) in _LENT:
                record = record_behind(planned.param.type, package.index)
                if record and id(record) in checked:
                    name = self._types.item(record)
                    found.append(views.Lengths(view.name, view.local, name))
        return found

    def _element(self, element: Type) -> str:
        pointee = self._types.pointee(Pointer(element))
        return pointee if pointee == "None" else self._types.spell(element)

    def _hint(self, element: Type, is_text: bool, may_be_absent: bool) -> str:
        hints = self._scope.hints
        if is_text or self._element(element) in _BYTES:
            hint = hints.builtins["str" if is_text else "bytes"]
        else:
            hint = f"{hints.builtins['list']}[{hints.value(element)}]"
        return f"{hint} | None" if may_be_absent else hint
