"""Views of array functions, which take slices, check their sizes and return owned arrays."""

from typing import assert_never

from msgspec import Struct

from bindsmith.backends.rust.argument_views import ArgumentView, ValueView
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import (
    Attributes,
    attributes,
    call_safety,
    parameter_sections,
)
from bindsmith.backends.rust.signatures import Signature
from bindsmith.model.items import Function
from bindsmith.model.sizes import Operation, Size
from bindsmith.model.types import Pointer
from bindsmith.passes import array_roles as roles
from bindsmith.passes.arrays import ArrayCall, names_in_sizes


class _Numeric(ArgumentView, frozen=True):
    #: The parameter's name in the metadata, which error messages use.
    label: str
    #: The type of the number, or of each element.
    type: str
    #: C declares the pointer `const`.
    is_const: bool


class NumberView(_Numeric, frozen=True):
    template = "arrays/number"
    by_pointer: bool


class DimensionView(NumberView, frozen=True):
    template = "arrays/dimension"
    usage = "implied"
    #: The slice whose length this argument passes.
    source: str


class CellView(_Numeric, frozen=True):
    """An array with no axes, that is, a single value. The callee may write it."""

    template = "arrays/cell"


class NumberResultView(_Numeric, frozen=True):
    template = "arrays/result"
    usage = "result"
    #: Whether it is the length of an output's axis, which the user reads from that array's shape.
    is_extent: bool


class Span(Struct, frozen=True, gc=False):
    """The layout of an array's elements. Each size is an expression of type `Count`."""

    #: If this is None, the array has `size` elements.
    shape: tuple[str, ...] | None
    size: str
    strides: tuple[str, ...] | None
    offset: int


class ArrayView(_Numeric, frozen=True):
    template = "arrays/array"
    span: Span
    is_mutable: bool
    #: Whether a slice that is too long is refused, as well as one that is too short.
    is_exact: bool


class OutputView(_Numeric, frozen=True):
    template = "arrays/output"
    usage = "result"
    span: Span


class AllocatedView(OutputView, frozen=True):
    template = "arrays/allocated"
    #: The callee keeps the array, so the user gets a copy.
    is_borrowed: bool
    #: The function that frees the array, if not C's `free`. `block` names its argument.
    destructor: str
    by_address: bool
    block: str
    #: Whether the wrapper's last expression builds this result, with no `Ok` around it.
    is_last: bool
    #: A `Count` expression for each of the user's numbers that the array's size depends on.
    inputs: tuple[str, ...]


class ExtensionView(Struct, frozen=True, gc=False):
    """A CPU extension, with the numbers that `cpu.rs` uses to detect it."""

    name: str
    x86: tuple[int, ...]
    arm: tuple[int, ...]


class ArrayWrapperView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    is_unsafe: bool
    extensions: list[ExtensionView]
    arguments: list[ArgumentView]
    #: The type of the return value, and the local for it. Both are empty for `void`.
    returns: str
    local: str
    #: Whether the wrapper computes any sizes.
    counts: bool
    #: Whether the wrapper's last expression needs an `Ok` around it.
    needs_ok: bool


def array_wrapper(
    unit: Unit, function: Function, call: ArrayCall, raw: Signature, cfg: str
) -> ArrayWrapperView:
    unit.runtime.use("counts")
    if call.extensions:
        unit.runtime.use("cpu")
    views = _Arguments(unit, call, raw).views
    rules, safety = unit.crate.package.safety, []
    if not rules.of_array_call(function, call.unchecked):
        obligations = map(rules.obligations.of_value, call.unchecked)
        safety = call_safety(function, list(filter(None, obligations)))
    docs = parameter_sections(function, (view.usage for view in views))
    return ArrayWrapperView(
        attributes(function, cfg, docs, safety),
        unit.names.values[function.name],
        bool(safety),
        [
            ExtensionView(name, tuple(each.x86 or ()), tuple(each.arm or ()))
            for name, each in call.extensions.items()
        ],
        views,
        raw.returns,
        raw.returns and unit.names.local("result", raw.names),
        any(isinstance(v, DimensionView | ArrayView | OutputView) for v in views),
        not any(type(view) is AllocatedView and view.is_last for view in views),
    )


class _Arguments:
    def __init__(self, unit: Unit, call: ArrayCall, raw: Signature) -> None:
        self._unit, self._names = unit, raw.names
        pairs = list(zip(call.arguments, raw.names, strict=True))
        self._by_label = {argument.param.name: name for argument, name in pairs}
        self._inputs = {a.param.name for a in call.arguments if type(a) is roles.Number}
        results = sum(argument.is_result for argument in call.arguments)
        self._has_one_result = results + bool(raw.returns) == 1
        self.views = [self._view(argument, name) for argument, name in pairs]

    def _view(self, argument: roles.ArrayArgument, name: str) -> ArgumentView:
        unit, param = self._unit, argument.param
        if isinstance(argument, roles.Value):
            return ValueView(name, unit.spell.parameter(param.type))
        pointer = unit.index.unalias(param.type)
        is_const = isinstance(pointer, Pointer) and pointer.const
        facts = name, param.name, unit.spell(argument.element), is_const
        match argument:
            case roles.Number():
                return NumberView(*facts, argument.by_pointer)
            case roles.Dimension():
                source = self._names[argument.source[0]]
                return DimensionView(*facts, argument.by_pointer, source)
            case roles.Result():
                return NumberResultView(*facts, argument.is_extent)
            case roles.Array():
                is_packed = argument.is_packed
                if argument.shape == () and is_packed and argument.mutable:
                    return CellView(*facts)
                is_exact = argument.is_exact if argument.shape is None else is_packed
                return ArrayView(
                    *facts, self._span(argument), argument.mutable, is_exact
                )
            case roles.Output():
                unit.runtime.use("arrays")
                return OutputView(*facts, self._span(argument))
            case roles.Allocated():
                unit.runtime.use("arrays")
                return AllocatedView(
                    *facts,
                    self._span(argument),
                    param.borrowed,
                    unit.spell.raw(argument.free) if argument.free else "",
                    argument.free_takes_address,
                    unit.names.local("block"),
                    self._has_one_result,
                    tuple(
                        self._size(n)
                        for n in names_in_sizes(argument)
                        if n in self._inputs
                    ),
                )
            case _:
                assert_never(argument)

    def _span(self, array: roles.AnyArray) -> Span:
        shape, strides = (
            None if sizes is None else tuple(map(self._size, sizes))
            for sizes in (array.shape, array.strides)
        )
        return Span(shape, self._size(array.size, True), strides, array.param.offset)

    def _size(self, size: Size, is_operand: bool = False) -> str:
        if isinstance(size, Operation):
            left, right = self._size(size.left, True), self._size(size.right, True)
            text = f"{left} {size.operator} {right}"
            return f"({text})" if is_operand else text
        if isinstance(size, int):
            return f"Count::new({size})"
        return f'Count::of("{size}", {self._by_label[size]})?'
