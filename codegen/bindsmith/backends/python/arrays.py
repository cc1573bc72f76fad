"""The views of the arguments of a checked array function."""

from typing import Any, assert_never

from bindsmith.backends.python import views
from bindsmith.backends.python.arguments import Arguments
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.scopes import CallScope
from bindsmith.backends.python.types import LIMITS
from bindsmith.model.sizes import Operation, Size
from bindsmith.passes import array_roles as roles
from bindsmith.passes.arrays import ArrayCall


class ArrayArguments:
    """Makes the views of an array function's arguments.

    It leaves those that are neither numbers nor arrays to `ordinary`.
    """

    def __init__(
        self,
        plan: ArrayCall,
        title: str,
        ordinary: Arguments,
        scope: CallScope,
        context: Context,
    ) -> None:
        self._plan, self._title, self._ordinary = plan, title, ordinary
        self._scope, self._context = scope, context
        self._positions = {a.param.name: n for n, a in enumerate(plan.arguments)}

    def view(self, position: int) -> views.Argument:
        argument = self._plan.arguments[position]
        match argument:
            case roles.Value():
                return self._ordinary.view(position)
            case roles.Number() | roles.Dimension():
                return self._number(argument, position)
            case roles.Result():
                return self._result(argument, position)
            case roles.Array() | roles.Output():
                return self._array(argument, position)
            case roles.Allocated():
                return self._allocated(argument, position)
            case _:
                assert_never(argument)

    def _number(
        self, number: roles.Number | roles.Dimension, position: int
    ) -> views.ArrayNumber:
        name, local = self._scope.names[position], self._scope.local(position)
        ctype, element = self._context.types.spell(number.element), str(number.element)
        limits = LIMITS.get(element, range(2 if element == "bool" else 1))
        is_told = isinstance(number, roles.Dimension)
        takes = "_t.SupportsFloat" if element[0] == "f" else "_t.SupportsIndex"
        return views.ArrayNumber(
            name=name,
            local=local,
            passed=f"_c.byref({ctype}({local}))" if number.by_pointer else local,
            takes="" if is_told else takes,
            ctype=ctype,
            subject=f"{self._title}: `{name}`",
            least=0 if number.is_named else limits[0],
            greatest=limits[-1],
            is_size=number.is_named,
            is_told=is_told,
        )

    def _result(self, result: roles.Result, position: int) -> views.ArrayResult:
        local = self._scope.local(position)
        kind = {"f": "float", "b": "bool"}.get(str(result.element)[0], "int")
        return views.ArrayResult(
            name=self._scope.names[position],
            local=local,
            passed=f"_c.addressof({local})",
            gives=self._scope.hints.builtins[kind] if result.is_result else "",
            ctype=self._context.types.spell(result.element),
        )

    def _array(self, array: roles.Array | roles.Output, position: int) -> views.Array:
        is_output, hint = isinstance(array, roles.Output), _hint(array)
        return views.Array(
            **self._common(array, position),
            passed=self._scope.local(position),
            takes=f"{hint} | None" if is_output else hint,
            gives=hint if is_output else "",
            is_optional=is_output,
            is_output=is_output,
            is_exact=array.is_exact,
            tells=[
                views.Told(self._number(other, n), other.source[1])
                for n, other in enumerate(self._plan.arguments)
                if isinstance(other, roles.Dimension) and other.source[0] == position
            ],
        )

    def _allocated(self, array: roles.Allocated, position: int) -> views.AllocatedArray:
        return views.AllocatedArray(
            **self._common(array, position),
            passed=f"_c.addressof({self._scope.local(position)}.start)",
            gives=_hint(array),
            destructor=self._context.types.native(array.free) if array.free else "",
            by_address=array.free_takes_address,
            is_borrowed=array.param.borrowed,
        )

    def _common(self, array: roles.AnyArray, position: int) -> dict[str, Any]:
        name, shape = self._scope.names[position], array.shape
        checker = self._context.module.scope.invent(f"{self._scope.native}_{name}_")
        options = {
            "axes": len(shape or ()),
            "offset": array.param.offset,
            "half": array.param.element == "f16",
            "written": array.mutable,
        }
        words = self._words(array.size)
        if shape is not None:
            words = f"({', '.join(map(self._words, shape))})"
        is_lent = isinstance(array, roles.Array)
        return {
            "name": name,
            "local": self._scope.local(position),
            "checker": checker,
            "element": self._context.types.spell(array.element),
            "extents": words,
            "options": {option: value for option, value in options.items() if value},
            "array": name if is_lent else self._scope.invent(f"{name}_array"),
            "shape": self._tuple(shape, checker),
            "strides": self._tuple(array.strides, checker),
            "size": self._expression(array.size, checker),
        }

    def _tuple(self, sizes: tuple[Size, ...] | None, checker: str) -> str:
        if sizes is None:
            return ""
        items = [self._expression(size, checker) for size in sizes]
        return f"({', '.join(items)}{',' * (len(items) == 1)})"

    def _expression(self, size: Size, checker: str, is_inner: bool = False) -> str:
        """A size as a Python expression over the call's arguments and results."""
        if isinstance(size, Operation):
            is_call = size.operator == "/"
            left, right = (
                self._expression(side, checker, not is_call)
                for side in (size.left, size.right)
            )
            if is_call:
                return f"{checker}.quotient({left}, {right})"
            return _operation(left, size.operator, right, is_inner)
        if isinstance(size, int):
            return str(size)
        position = self._positions[size]
        is_given = isinstance(self._plan.arguments[position], roles.Result)
        return self._scope.names[position] if is_given else self._scope.local(position)

    def _words(self, size: Size, is_inner: bool = False) -> str:
        """A size as an error message spells it."""
        if isinstance(size, Operation):
            left, right = self._words(size.left, True), self._words(size.right, True)
            return _operation(left, size.operator, right, is_inner)
        return (
            str(size)
            if isinstance(size, int)
            else self._scope.names[self._positions[size]]
        )


def _operation(left: str, operator: str, right: str, is_inner: bool) -> str:
    return f"({left} {operator} {right})" if is_inner else f"{left} {operator} {right}"


def _hint(array: roles.AnyArray) -> str:
    name = "f16" if array.param.element == "f16" else str(array.element)
    return f"_n.{name.title()}"
