"""Planning checked array calls: the arguments, the results, and the sizes that are checked first."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.arrays import ELEMENTS, is_array, row_major, sizes_of
from bindsmith.model.extensions import Extension, extension_called
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Param
from bindsmith.model.sizes import factors, names_in
from bindsmith.model.types import Named, Pointer, Type, innermost
from bindsmith.passes.array_roles import (
    Allocated,
    AnyArray,
    Array,
    ArrayArgument,
    Dimension,
    Number,
    Output,
    Result,
    Value,
)
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.destructors import takes_address

__all__ = [
    "ArrayArgument",
    "ArrayCall",
    "Unchecked",
    "names_in_sizes",
    "plan_array_call",
    "pointee",
]


class ArrayCall(Struct, frozen=True):
    """The plan of a checked array call.

    It returns C's return value, if any, and then each result.
    """

    arguments: tuple[ArrayArgument, ...]
    #: The processor extensions that the function needs, by their names in the metadata.
    extensions: Mapping[str, Extension]

    @property
    def destructors(self) -> list[Function]:
        return [a.free for a in self.arguments if type(a) is Allocated and a.free]

    @property
    def unchecked(self) -> list[Param]:
        """The parameters that no array's size refers to, each with the type that the user passes."""
        return [
            replace(argument.param, type=argument.element)
            for argument in self.arguments
            if type(argument) is Value
            or (type(argument) is Number and not argument.is_named)
        ]


class Unchecked(Exception):
    """Raised, with the reason, when a function cannot have a checked array call."""


def pointee(type_: Type, index: Index) -> tuple[Type, int]:
    """The type behind all pointers and aliases, and the number of pointers."""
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
    """Plans a function's checked call from its ordinary `call`, or raises `Unchecked`.

    `has_shapes` says that the language's arrays know their axes.
    """
    if function.launches:
        raise Unchecked("it launches a device function, whose memory is not the host's")
    is_converted = call.returned and (call.returned.encoding or call.returned.ownership)
    if function.variadic or function.noreturn or call.can_fail or is_converted:
        raise Unchecked("it must return a plain value, and not be variadic")
    arguments = [_argument(ordinary, function, index) for ordinary in call.arguments]
    positions = {param.name: i for i, param in enumerate(function.params)}
    _mark_named(arguments, positions)
    _derive_dimensions(arguments, positions, has_shapes)
    extensions = {name: extension_called(name) for name in function.extensions}
    return ArrayCall(tuple(arguments), {n: e for n, e in extensions.items() if e})


def _mark_named(arguments: list[ArrayArgument], positions: Mapping[str, int]) -> None:
    """Mark the numbers that array sizes refer to.

    Raises `Unchecked` if a size needs a number that is not known in time.
    """
    for array in [a for a in arguments if isinstance(a, AnyArray)]:
        for name in names_in_sizes(array):
            named = arguments[positions[name]]
            if type(named) is Number:
                arguments[positions[name]] = replace(named, is_named=True)
            elif type(named) is not Result or type(array) is not Allocated:
                why = f"the size of `{array.param.name}` needs `{name}`"
                raise Unchecked(f"{why}, which is not known before the call")
            elif name in (array.shape or ()):
                arguments[positions[name]] = replace(named, is_extent=True)


def _derive_dimensions(
    arguments: list[ArrayArgument], positions: Mapping[str, int], has_shapes: bool
) -> None:
    """Turn each number that can be read from an array's shape into a `Dimension`."""
    for position, array in enumerate(arguments):
        if type(array) is not Array:
            continue
        for axis, name in _derivable_extents(array, has_shapes):
            if type(named := arguments[positions[name]]) is Number:
                arguments[positions[name]] = Dimension(
                    param=named.param,
                    element=named.element,
                    source=(position, axis),
                    by_pointer=named.by_pointer,
                )
            arguments[position] = replace(array, is_exact=True)


def names_in_sizes(argument: AnyArray) -> list[str]:
    """The parameters that an array's size, shape and strides refer to, without repeats."""
    sizes = [
        argument.size,
        *(s for own in sizes_of(argument.param).values() for s in own),
    ]
    return list(dict.fromkeys(name for size in sizes for name in names_in(size)))


def _derivable_extents(
    argument: Array, has_shapes: bool
) -> list[tuple[int | None, str]]:
    """The parameters that can be read off the user's array, each with its axis."""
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
        return Number(param=param, element=element)
    is_counted = depth == 1 and (
        param.length is not None
        or isinstance(ordinary, roles.Reference | roles.Result | roles.Length)
    )
    if not (is_number and (is_array(param) or is_counted)):
        if not isinstance(ordinary, roles.Value | roles.FunctionPointer):
            raise Unchecked(f"`{param.name}` is neither a number nor an array of them")
        return Value(param=param, element=param.type)
    if any(
        index.qualifiers(p.target, p.qualifiers) for p in _pointers(param.type, index)
    ):
        raise Unchecked(f"`{param.name}` points at volatile or atomic memory")
    if param.optional:
        raise Unchecked(f"`{param.name}` is optional")
    array = _array(param, element, depth, index)
    if type(array) is not Allocated or param.borrowed or not param.free:
        return array
    if found := index.functions_meant(param.free, function, function):
        by_address = takes_address(Pointer(element), found[0], index)
        return replace(array, free=found[0], free_takes_address=by_address)
    raise Unchecked(f"no single `{param.free}` fits its module and targets")


def _array(param: Param, element: Type, depth: int, index: Index) -> ArrayArgument:
    pointer = index.unalias(param.type)
    assert isinstance(pointer, Pointer)
    size = param.length if param.size is None else param.size
    shape = (param.shape or ()) if size is None else None
    strides = (
        None if shape is None or param.strides == row_major(shape) else param.strides
    )
    mutable = not pointer.const and param.direction != "in"
    is_one = shape == () and depth == 1 and not param.offset and not param.element
    if is_one and not mutable:
        return Number(param=param, element=element, by_pointer=True)
    role: type[Array | Output | Allocated] = Array
    if param.direction == "out" and mutable:
        if is_one:
            return Result(param=param, element=element)
        role = Output if depth == 1 else Allocated
        # HAT writes a size as the product of the extents, in their order.
        shape = factors(size or 0) if shape is None else shape
    return role(
        param=param,
        element=element,
        shape=shape,
        size=size or 0,
        strides=strides,
        mutable=mutable,
    )
