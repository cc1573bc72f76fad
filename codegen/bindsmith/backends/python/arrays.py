"""Checked array functions: their roles, and their declarations for the stubs."""

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.reserved import parameter_names
from bindsmith.backends.python.text import (
    STEP,
    Code,
    Group,
    call,
    docstring,
    fit,
    group,
    listed,
    parameter,
    prefixed,
    quoted,
    signature,
    subscript,
)
from bindsmith.model.items import Function
from bindsmith.model.sizes import Operation, Size
from bindsmith.passes.array_roles import (
    Allocated,
    AnyArray,
    Dimension,
    Number,
    Result,
    Value,
)
from bindsmith.passes.arrays import ArrayArgument, ArrayCall

#: Any of these in use means that the package needs NumPy.
NUMPY_ROLES = frozenset(("NumPyArgument", "NumPyResult", "NeedsCpu"))


class ArrayView:
    def __init__(
        self, function: Function, planned: ArrayCall, context: Context
    ) -> None:
        self._function, self._planned, self._context = function, planned, context
        self._helper = context.types.helper
        self._names = parameter_names(function, False)
        pairs = zip(function.params, self._names, strict=True)
        self._by_name = {param.name: name for param, name in pairs}
        targets = context.targets(function)
        _, self._spellings, self._returns = context.shared.parameters.spell(
            function, self._names, targets, context.hints
        )

    def roles(self) -> str:
        """The `return` of its builder."""
        roles = [self._role(position) for position in range(len(self._names))]
        returns = call(self._returns.head, *self._returns.options)
        if extensions := self._planned.extensions:
            flags: list[Code] = [
                f"{quoted(name)}: {quoted(extension.flag)}"
                for name, extension in extensions.items()
            ]
            returns = call(self._helper("NeedsCpu"), returns, group("{", flags, "}"))
        lines = "".join(f"\n{STEP * 2}{fit(r, 2, ',')}" for r in (*roles, returns))
        return f"return [{lines}\n{STEP}]"

    def declaration(self, name: str) -> str:
        returned = self._returns.gives
        gives = [returned] if returned else []
        takes: list[str] = []
        may_be_left_out = True
        for position, argument in reversed(list(enumerate(self._planned.arguments))):
            if argument.is_result:
                gives.insert(bool(returned), self._hint(argument))
            if taken := self._taken(argument, position):
                may_be_left_out &= argument.role == "output" or (
                    argument.role == "value" and argument.param.optional
                )
                default = " = None" * may_be_left_out
                takes.insert(0, parameter(self._names[position], taken, 0, default))
        result = gives[0] if gives else "None"
        if len(gives) > 1:
            result = subscript(self._context.hints.builtin("tuple"), *gives)
        doc = docstring(self._function.doc, 1)
        return signature(name, takes, result, 0, doc)

    def _taken(self, argument: ArrayArgument, position: int) -> Code | None:
        if argument.role == "value":
            return self._spellings[position].takes
        if argument.role == "number":
            kind = "Float" if str(argument.element)[0] == "f" else "Index"
            return f"_y.Supports{kind}"
        if argument.role == "output":
            return subscript("_t.Maybe", self._hint(argument))
        return self._hint(argument) if argument.role == "array" else None

    def _hint(self, argument: ArrayArgument) -> Code:
        name = "f16" if argument.param.element == "f16" else str(argument.element)
        if argument.role != "result":
            return self._helper(f"ArrayOf{name.title()}")
        return self._context.hints.builtin(
            {"f": "float", "b": "bool"}.get(name[0], "int")
        )

    def _role(self, position: int) -> Group:
        argument, name = self._planned.arguments[position], f'"{self._names[position]}"'
        if isinstance(argument, Value):
            spelling = self._spellings[position]
            return call(spelling.head, name, *spelling.options)
        options: list[Code] = [self._context.types.spell(argument.element)]
        if isinstance(argument, Number | Dimension):
            role = "CheckedNumber"
            switches = {
                "by_pointer": argument.by_pointer,
                "natural": argument.is_named,
                "told": argument.role == "dimension",
            }
        elif isinstance(argument, Result):
            role, switches = "NumberResult", {"extent": argument.is_extent}
        else:
            role = "NumPyResult" if argument.role == "allocated" else "NumPyArgument"
            options += self._layout(argument, position)
            switches = {
                "half": argument.param.element == "f16",
                "exact": argument.is_exact and argument.shape is None,
                "mutable": argument.mutable and argument.role == "array",
                "output": argument.role == "output",
                "borrowed": argument.param.borrowed and argument.role == "allocated",
            }
        options += [f"{switch}=True" for switch, is_on in switches.items() if is_on]
        return call(self._helper(role), name, *options)

    def _layout(self, array: AnyArray, position: int) -> list[Code]:
        options: list[Code] = []
        if array.shape is None:
            options.append(prefixed("size=", self._size(array.size)))
        for key, sizes in (("shape", array.shape), ("strides", array.strides)):
            if sizes is not None:
                options.append(prefixed(f"{key}=", listed([*map(self._size, sizes)])))
        if array.param.offset:
            options.append(f"offset={array.param.offset}")
        told = [
            f'"{name}": {other.source[1]}'
            for name, other in zip(self._names, self._planned.arguments, strict=True)
            if isinstance(other, Dimension) and other.source[0] == position
        ]
        if told:
            options.append(group("tells={", told, "}"))
        if isinstance(array, Allocated) and array.free:
            options.append(f"free={self._context.types.item(array.free)}")
            options += ["by_address=True"] if array.free_takes_address else []
        return options

    def _size(self, size: Size) -> Code:
        if isinstance(size, Operation):
            left, right = self._size(size.left), self._size(size.right)
            return listed([left, f'"{size.operator}"', right])
        return f'"{self._by_name[size]}"' if isinstance(size, str) else str(size)
