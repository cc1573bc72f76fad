"""Checked array calls: what the user passes and gets, and what is tested first."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.arrays import ELEMENTS, is_array, row_major, sizes_of
from bindsmith.model.extensions import Extension, extension_called
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Param
from bindsmith.model.sizes import Size, factors, names_in
from bindsmith.model.types import Named, Pointer, Type, innermost
from bindsmith.passes.calls import roles, takes_address
from bindsmith.passes.calls.call_plan import CallPlan

#: The user passes these:
#:   value      as it is.
#:   number     by value, or `by_pointer`.
#:   array      which the callee may write if it is `mutable`.
#: The wrapper passes these:
#:   dimension  the extent of `source`.
#:   output     a new array, which the user gets.
#:   allocated  room for the address of the callee's own array, which the user gets.
#:   result     room for a number. The user gets it, unless it `is_extent`.
Role = Literal["value", "number", "array", "dimension", "output", "allocated", "result"]


class ArrayArgument(Struct, frozen=True, kw_only=True):
    param: Param
    role: Role
    #: The number, or each element, behind any aliases.
    element: Type
    #: An array has exactly this shape; or with none, any shape and at least `size`.
    shape: tuple[Size, ...] | None = None
    size: Size = 0
    #: None if the elements follow each other by rows.
    strides: tuple[Size, ...] | None = None
    #: It must have no more than `size` either, as another array sets that.
    is_exact: bool = False
    mutable: bool = False
    by_pointer: bool = False
    #: A size names this number, so it must not be negative.
    is_named: bool = False
    #: This result is an extent of an array that the user gets.
    is_extent: bool = False
    #: An array's position and its axis, or None for its number of elements.
    source: tuple[int, int | None] | None = None
    #: What frees an allocated array, if not C's `free`. A borrowed one is copied.
    free: Function | None = None
    free_takes_address: bool = False

    @property
    def is_result(self) -> bool:
        return self.role in ("output", "allocated", "result") and not self.is_extent

    @property
    def is_packed(self) -> bool:
        return self.strides is None and not self.param.offset


class ArrayCall(Struct, frozen=True):
    """The user gets the return value, if any, and then each result."""

    arguments: tuple[ArrayArgument, ...]
    #: By the metadata's names.
    extensions: Mapping[str, Extension]

    @property
    def closers(self) -> list[Function]:
        return [argument.free for argument in self.arguments if argument.free]

    @property
    def unchecked(self) -> list[Param]:
        """The parameters that no size names, each with the type that the user passes."""
        passed = (a for a in self.arguments if a.role in ("value", "number"))
        return [replace(a.param, type=a.element) for a in passed if not a.is_named]


class Unchecked(Exception):
    """Says why a function cannot have its checks."""


def pointee(type_: Type, index: Index) -> tuple[Type, int]:
    """What is behind all pointers and aliases, and how many pointers there are."""
    depth, name = 0, innermost(type_)
    target = name.on if type(name) is Named else None
    while isinstance(type_ := index.unalias(type_, target), Pointer):
        type_, depth = type_.target, depth + 1
    return type_, depth


def _pointers(type_: Type, index: Index) -> Iterator[Pointer]:
    while isinstance(type_ := index.unalias(type_), Pointer):
        yield type_
        type_ = type_.target


def plan_array_call(
    function: Function, call: CallPlan, index: Index, *, has_shapes: bool
) -> ArrayCall:
    """`call` is its ordinary plan. `has_shapes`: the language's arrays know their axes."""
    if function.launches:
        raise Unchecked("it launches a device function, whose memory is not the host's")
    is_converted = call.returned and (call.returned.encoding or call.returned.ownership)
    if function.variadic or function.noreturn or call.can_fail or is_converted:
        raise Unchecked("it must return a plain value, and not be variadic")
    arguments = [_argument(ordinary, function, index) for ordinary in call.arguments]
    positions = {param.name: i for i, param in enumerate(function.params)}
    for argument in arguments[:]:
        for name in _names(argument):
            named = arguments[positions[name]]
            is_late = named.role == "result" and argument.role == "allocated"
            if named.role != "number" and not is_late:
                why = f"the size of `{argument.param.name}` needs `{name}`"
                raise Unchecked(f"{why}, which is not known before the call")
            is_extent = named.is_extent or (is_late and name in (argument.shape or ()))
            arguments[positions[name]] = replace(
                named, is_named=True, is_extent=is_extent
            )
    for position, argument in enumerate(arguments[:]):
        for axis, name in _told_extents(argument, has_shapes):
            if (named := arguments[positions[name]]).role == "number":
                source = position, axis
                arguments[positions[name]] = replace(
                    named, role="dimension", source=source
                )
            arguments[position] = replace(argument, is_exact=True)
    extensions = {name: extension_called(name) for name in function.extensions}
    return ArrayCall(tuple(arguments), {n: e for n, e in extensions.items() if e})


def _names(argument: ArrayArgument) -> list[str]:
    sizes = [
        argument.size,
        *(s for own in sizes_of(argument.param).values() for s in own),
    ]
    return [name for size in sizes for name in names_in(size)]


def _told_extents(
    argument: ArrayArgument, has_shapes: bool
) -> list[tuple[int | None, str]]:
    """The parameters whose values the user's array tells."""
    if argument.role != "array":
        return []
    if argument.shape is None:
        return [(None, argument.size)] if isinstance(argument.size, str) else []
    if not has_shapes and not (len(argument.shape) == 1 and argument.is_packed):
        return []
    return [(axis, n) for axis, n in enumerate(argument.shape) if isinstance(n, str)]


def _argument(
    ordinary: roles.Argument, function: Function, index: Index
) -> ArrayArgument:
    param = ordinary.param
    if type(ordinary) is roles.Retained:
        raise Unchecked(f"the callee keeps `{param.name}`")
    element, depth = pointee(param.type, index)
    is_number = str(element) in ELEMENTS and not param.reserved
    if is_number and depth == 0:
        return ArrayArgument(param=param, role="number", element=element)
    is_counted = depth == 1 and (
        param.length is not None
        or isinstance(ordinary, roles.Reference | roles.Result | roles.Length)
    )
    if not (is_number and (is_array(param) or is_counted)):
        if not isinstance(ordinary, roles.Value | roles.FunctionPointer):
            raise Unchecked(f"`{param.name}` is neither a number nor an array of them")
        return ArrayArgument(param=param, role="value", element=param.type)
    if any(
        index.qualifiers(p.target, p.qualifiers) for p in _pointers(param.type, index)
    ):
        raise Unchecked(f"`{param.name}` points at volatile or atomic memory")
    if param.optional:
        raise Unchecked(f"`{param.name}` is optional")
    array = _array(param, element, depth, index)
    if array.role != "allocated" or param.borrowed or not param.free:
        return array
    if closers := index.functions_meant(param.free, function, function):
        by_address = takes_address(Pointer(element), closers[0], index)
        return replace(array, free=closers[0], free_takes_address=by_address)
    raise Unchecked(f"no one `{param.free}` serves its module and targets")


def _array(param: Param, element: Type, depth: int, index: Index) -> ArrayArgument:
    pointer = index.unalias(param.type)
    assert isinstance(pointer, Pointer)
    size = param.length if param.size is None else param.size
    shape = (param.shape or ()) if size is None else None
    strides = (
        None if shape is None or param.strides == row_major(shape) else param.strides
    )
    array = ArrayArgument(
        param=param,
        role="array",
        element=element,
        shape=shape,
        size=size or 0,
        strides=strides,
        mutable=not pointer.const and param.direction != "in",
    )
    is_one = shape == () and depth == 1 and not param.offset and not param.element
    if is_one and not array.mutable:
        return replace(array, role="number", by_pointer=True)
    if param.direction != "out" or not array.mutable:
        return array
    if is_one:
        return replace(array, role="result")
    # HAT writes a size as the product of the extents, in their order.
    array = replace(array, shape=factors(array.size) if shape is None else shape)
    return replace(array, role="output" if depth == 1 else "allocated")
