"""The rules for `ask_twice`, `as_result`, `cursor` and the length of a returned pointer."""

from collections.abc import Iterable, Sequence

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.index import Index
from bindsmith.model.items import Declarator, Field, Function, Item, Node, Param, Record
from bindsmith.model.types import INTEGERS, VOID, Pointer, Primitive, Type
from bindsmith.passes.calls.pointees import has_fixed_size, length_of, plain_pointer
from bindsmith.passes.check.types import Fault


def check_buffers(items: Iterable[Item], index: Index, log: Log) -> None:
    """Check the keys of buffers. The items must otherwise be valid, and in normal form."""

    def report(node: Node, key: str, fault: Fault | None) -> None:
        if fault:
            log.error(node.at(key), fault.message, fault.hint)

    for item in items:
        if type(item) is Record:
            for field in item.fields:
                if field.cursor:
                    report(field, "cursor", _of_cursor(field, item, index))
            if item.extensible and item.union:
                fault = Fault("a union cannot grow at its end", "remove `extensible`")
                report(item, "extensible", fault)
        elif type(item) is Function:
            if not (item.length is item.byte_length is None):
                key = "byte_length" if item.length is None else "length"
                report(item, key, _of_returned(item, index))
            for param in item.params:
                if param.ask_twice is not None:
                    report(param, "ask_twice", _of_asked(param, item, index))
                elif param.as_result:
                    report(param, "as_result", _of_fixed(param, index))


def _is_integer(type_: Type, index: Index) -> bool:
    behind = index.unalias(type_)
    return type(behind) is Primitive and behind.name in INTEGERS


def _receives_integer(type_: Type, index: Index) -> bool:
    pointer = plain_pointer(type_, index)
    return bool(pointer and not pointer.const and _is_integer(pointer.target, index))


def _sibling(name: object, siblings: Sequence[Declarator]) -> Declarator | None:
    return next(
        (declarator for declarator in siblings if declarator.name == name), None
    )


def _unknown(name: str, siblings: Sequence[Declarator], what: str) -> Fault:
    hint = did_you_mean(
        name, [declarator.name for declarator in siblings], f"name a {what}"
    )
    return Fault(f"`{name}` names no {what}", hint)


def _of_cursor(field: Field, record: Record, index: Index) -> Fault | None:
    length = length_of(field)
    if record.union or not plain_pointer(field.type, index) or type(length) is not str:
        hint = "only a pointer in a struct can, if its length is another field"
        return Fault(f"`{field.name}` cannot have a cursor", hint)
    if (cursor := _sibling(field.cursor, record.fields)) is None:
        return _unknown(field.cursor, record.fields, "field")
    is_length = any(length_of(other) == cursor.name for other in record.fields)
    users = [other for other in record.fields if other.cursor == cursor.name]
    if any(length_of(other) != length for other in users):
        hint = "pointers that share a cursor must share their length"
        return Fault(f"`{cursor.name}` is the cursor of another length too", hint)
    if is_length or cursor.qualifiers or not _is_integer(cursor.type, index):
        hint = "a cursor is a plain integer, apart from the length"
        return Fault(f"`{cursor.name}` cannot be a cursor", hint)
    return None


def _of_elements(name: str, type_: Type, index: Index) -> Fault | None:
    pointer = plain_pointer(type_, index)
    if pointer is None:
        return Fault(f"{name} is `{type_}`", "it must point at plain elements")
    element = index.unalias(pointer.target)
    if element != VOID and not has_fixed_size(element, index):
        return Fault(f"`{pointer.target}` has no fixed size", "point at its bytes")
    return None


def _of_buffer(param: Param, index: Index) -> Fault | None:
    pointer = index.unalias(param.type)
    if type(pointer) is Pointer and (pointer.const or param.direction == "in"):
        hint = "only a buffer that the callee fills can be a result"
        return Fault(f"nothing comes out of `{param.name}`", hint)
    return _of_elements(f"`{param.name}`", param.type, index)


def _of_fixed(param: Param, index: Index) -> Fault | None:
    is_fixed = type(length := length_of(param)) is int and length
    if not is_fixed and param.computed_length is None:
        hint = "give it a `length` that is a number, a `computed_length` or `ask_twice`"
        return Fault(f"nothing says how much room `{param.name}` needs", hint)
    return _of_buffer(param, index)


def _of_asked(param: Param, function: Function, index: Index) -> Fault | None:
    room = _sibling(length_of(param), function.params)
    if room is None:
        hint = "give it a `length` or a `byte_length` that names a parameter"
        return Fault(f"nothing tells the callee the capacity of `{param.name}`", hint)
    if name := param.ask_twice:
        if (count := _sibling(name, function.params)) is None:
            return _unknown(name, function.params, "parameter")
        if not _receives_integer(count.type, index):
            return Fault(f"`{name}` cannot give a count", "it must point at an integer")
        if count is not room and not _is_integer(room.type, index):
            return Fault(f"`{room.name}` is not an integer", "write `ask_twice: true`")
    elif not _receives_integer(room.type, index) and not (
        _is_integer(room.type, index) and _is_integer(function.returns, index)
    ):
        hint = "return it, or name the parameter that receives it in place of `true`"
        return Fault(f"nothing gives the count of `{param.name}`", hint)
    return _of_buffer(param, index)


def _of_returned(function: Function, index: Index) -> Fault | None:
    if function.length is not None and function.byte_length is not None:
        return Fault("there are two lengths", "keep `length` or `byte_length`")
    if fault := _of_elements("the return value", function.returns, index):
        return fault
    length = length_of(function)
    if not isinstance(length, str):
        is_short = (length or 0) < 0
        return (
            Fault("a length cannot be negative", "write 0 or more")
            if is_short
            else None
        )
    if count := _sibling(length, function.params):
        if _is_integer(count.type, index) or _receives_integer(count.type, index):
            return None
        hint = "a length is an integer, or a pointer that receives one"
        return Fault(f"`{length}` cannot be a length", hint)
    counters = index.functions_meant(length, function, function)
    if not counters:
        names = [*(param.name for param in function.params), *index.functions]
        hint = did_you_mean(length, names, "name the one that gives the length")
        return Fault(f"`{length}` names no parameter or function", hint)
    if not all(_counts_for(counter, function, index) for counter in counters):
        hint = "it must take the same arguments, and return an integer"
        return Fault(f"`{length}` cannot give the length of `{function.name}`", hint)
    return None


def _counts_for(counter: Function, function: Function, index: Index) -> bool:
    def taken(each: Function) -> list[Type]:
        types = (index.unalias(param.type) for param in each.params)
        return [
            Pointer(index.unalias(t.target)) if type(t) is Pointer else t for t in types
        ]

    is_alike = taken(counter) == taken(function) and not counter.variadic
    return is_alike and _is_integer(counter.returns, index)
