"""The rules for `computed_length`, `inner_length`, `unsized`, `mapped` and `stride`."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.arrays import wants_checks
from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.index import Index
from bindsmith.model.items import Declarator, Field, Function, Item, Param, Record
from bindsmith.model.sizes import Operation, Size
from bindsmith.model.types import INTEGERS, VOID, Pointer, Primitive, Type
from bindsmith.passes.calls.pointees import length_key, length_of
from bindsmith.passes.check.types import Fault

#: Wrappers compute in signed integers of 128 bits.
_LIMIT = 2**127
S = TypeVar("S", Field, Param)


def check_lengths(items: Sequence[Item], index: Index, log: Log) -> tuple[Item, ...]:
    """Check these keys.

    Also set `array` on each pointer that has a `computed_length` or is `unsized`.
    """
    return tuple([_item(item, index, log) for item in items])


def _item(item: Item, index: Index, log: Log) -> Item:
    if type(item) is Function:
        for param in item.params:
            if param.inner_length is not None:
                try:
                    _check_inner_length(param, item, index)
                except Fault as fault:
                    log.error(param.at("inner_length"), fault.message, fault.hint)
        if any(map(length_key, item.params)):
            params = tuple(
                _checked_declarator(p, item, index, log) for p in item.params
            )
            return replace(item, params=params)
    elif type(item) is Record:
        for field in item.fields:
            if field.computed_length is not None:
                fields = tuple(
                    _checked_declarator(f, item, index, log) for f in item.fields
                )
                return replace(item, fields=fields)
    return item


def _checked_declarator(
    pointer: S, owner: Function | Record, index: Index, log: Log
) -> S:
    key = length_key(pointer)
    try:
        if key == "stride":
            assert isinstance(pointer, Param) and isinstance(owner, Function)
            _check_stride(pointer, owner, index)
        elif key == "mapped":
            assert isinstance(pointer, Param)
            _check_mapped(pointer, owner, index)
        elif key:
            _check_pointer(pointer, index)
            is_unsized = isinstance(pointer, Param) and pointer.unsized
            if length_of(pointer) is not None or (is_unsized and key != "unsized"):
                raise Fault("there are two lengths", "keep one of them")
            if _bound(pointer.computed_length or 0, owner, index) < 0:
                raise Fault("a length cannot be negative", "write 0 or more")
            return replace(pointer, array=True)
    except Fault as fault:
        log.error(pointer.at(key), fault.message, fault.hint)
    return pointer


def _check_inner_length(param: Param, function: Function, index: Index) -> None:
    inner = index.unalias(_check_pointer(param, index).target)
    is_list = type(param.length) is str and param.direction != "out"
    is_read = type(inner) is Pointer and inner.const and inner.target != VOID
    if not (is_list and is_read):
        hint = "it must be a `const T* const*` whose `length` names a parameter"
        raise Fault(f"`{param.name}` is not a list of arrays", hint)
    if _bound(param.inner_length or 0, function, index) < 0:
        raise Fault("a length cannot be negative", "write 0 or more")


def _check_mapped(param: Param, owner: Function | Record, index: Index) -> None:
    target = index.unalias(_check_pointer(param, index).target)
    is_plain = not (param.free or param.array or length_of(param) or param.retained)
    if target != Pointer(VOID) or param.direction != "out" or not is_plain:
        hint = "it must be one `void**` with `dir: out`, and no `free`"
        raise Fault(f"`{param.name}` cannot receive mapped memory", hint)
    _bound(param.mapped or 0, owner, index)


def _check_pointer(param: Declarator, index: Index) -> Pointer:
    pointer = index.unalias(param.type)
    if type(pointer) is not Pointer:
        raise Fault(f"`{param.name}` cannot have a length", "only a pointer can")
    return pointer


def _check_stride(param: Param, function: Function, index: Index) -> None:
    element = index.unalias(_check_pointer(param, index).target)
    if type(param.length) is not str or param.computed_length is not None:
        hint = "give it only a `length` that names a parameter"
        raise Fault(f"nothing says how many elements `{param.name}` has", hint)
    if element == VOID:
        raise Fault("`void` has no size", "give the pointer the type of its elements")
    is_result = param.ask_twice is not None or param.free or param.borrowed
    if is_result or wants_checks(function):
        hint = "neither a result nor a checked array can have one"
        raise Fault(f"`{param.name}` cannot have a `stride`", hint)
    step = _named(param.stride, function.params, "parameter")
    others = [other for other in function.params if other is not param]
    is_taken = step.name == param.length or any(
        step.name in (length_of(other), other.stride) for other in others
    )
    if is_taken or str(index.unalias(step.type)) not in INTEGERS:
        hint = "a stride is an integer that serves no other pointer, and is no length"
        raise Fault(f"`{step.name}` cannot be a stride", hint)


def _bound(size: Size, owner: Function | Record, index: Index) -> int:
    """Check a length expression, and return an upper bound for its value."""
    if isinstance(size, int):
        return size
    if not isinstance(size, Operation):
        stored = _stored(_operand(size, owner, index), index)
        if stored not in INTEGERS:
            raise Fault(f"`{size}` cannot be in a length", "use an integer or an enum")
        return 1 << int(stored[1:] if stored[1:].isdigit() else 64)
    left, right = (_bound(part, owner, index) for part in (size.left, size.right))
    if size.operator == "/":
        if not (isinstance(size.right, int) and size.right > 0):
            raise Fault(f"`{size}` may divide by zero", "divide by a positive number")
        return left
    bound = left * right if size.operator == "*" else left + right
    if bound >= _LIMIT:
        raise Fault(f"`{size}` may need more than 127 bits", "use `array: true`")
    return bound


def _stored(type_: Type, index: Index) -> str:
    item = index.item_behind(type_)
    behind = index.underlying(type_)
    is_number = type(behind) is Primitive and (item is None or item.kind == "enum")
    return str(behind) if is_number else ""


def _operand(path: str, owner: Function | Record, index: Index) -> Type:
    if isinstance(owner, Record):
        if owner.union:
            raise Fault("a union's members cannot give a length", "use `array: true`")
        return _plain_field(path, owner)
    name, _, member = path.partition(".")
    type_ = _named(name, owner.params, "parameter").type
    if not member:
        return type_
    pointer = index.unalias(type_)
    record = index.item_behind(pointer.target) if type(pointer) is Pointer else None
    if type(record) is not Record or record.union:
        raise Fault(f"`{name}` has no fields", "it must point at a struct")
    return _plain_field(member, record)


def _plain_field(name: str, record: Record) -> Type:
    plain = [f for f in record.fields if f.bits is None and not f.qualifiers]
    return _named(name, plain, f"plain field of `{record.name}`").type


def _named(name: str, declarators: Sequence[Declarator], what: str) -> Declarator:
    for declarator in declarators:
        if declarator.name == name:
            return declarator
    hint = did_you_mean(
        name, [declarator.name for declarator in declarators], f"name a {what}"
    )
    raise Fault(f"`{name}` names no {what}", hint)
