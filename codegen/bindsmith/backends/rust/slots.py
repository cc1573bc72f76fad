"""The implementing side of a method: its signature in a trait, and the body of its slot."""

from collections.abc import Callable

from msgspec import Struct

from bindsmith.backends.rust.borrows import (
    C_STR,
    element_type,
    optional,
    slice_type,
    text_type,
)
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.signatures import Signature, gathered, written
from bindsmith.model.targets import Target
from bindsmith.model.types import GUID, Pointer
from bindsmith.passes.calls import Argument, Call

_RUNTIME = "crate::runtime"
NOT_IMPLEMENTED = f" {{\n        {_RUNTIME}::not_implemented()\n    }}"
_OUTER = "\n" + "    " * 5
_INNER = _OUTER + "    "


class Slot(Struct, frozen=True, gc=False):
    """A body is `opening`, the path of the trait's method and `closing`."""

    #: That of the trait's method, from the opening parenthesis on, and what ends it.
    signature: str
    default: str
    opening: str = ""
    closing: str = ""
    #: The function of the runtime that makes the slot, in place of a body.
    maker: str = ""


def result_type(unit: Unit, argument: Argument) -> str:
    if argument.interface:
        return optional(
            unit, unit.spell.item(argument.interface), argument.may_be_absent
        )
    return unit.spell(argument.type)


class SlotBuilder:
    """Each argument adds to the parts of a slot, according to its role."""

    def __init__(self, unit: Unit, call: Call, raw: Signature, target: Target) -> None:
        self._unit, self._spell, self._target = unit, unit.spell, target
        self._call, self._names, self._returns = call, raw.names, raw.returns
        self._parameters = ["&self"]
        self._passed: list[str] = []
        #: Outputs are all zeroed before anything can fail.
        self._clearing: list[str] = []
        self._before: list[str] = []
        self._after: list[str] = []
        #: The type and the local of each thing that the method gives.
        self._results: list[tuple[str, str]] = []
        for position, argument in enumerate(call.arguments):
            # An id in place of text must not be read, so it comes as the pointer.
            if argument.role == "value" or (
                argument.role == "string" and argument.param.or_id
            ):
                self._parameters.append(raw.declared[position])
                self._passed.append(raw.names[position])
            elif argument.role != "zero":
                _ROLES[argument.role](self, argument, raw.names[position])

    def finish(self, result_pointer: bool) -> Slot:
        unit, call, ok = self._unit, self._call, self._spell.prelude["Ok"]
        returns = self._returns
        this = unit.names.local("this", self._names)
        passed = [
            f"{_RUNTIME}::value_of::<{unit.names.generic('T')}>({this})",
            *self._passed,
        ]
        text, binding, after = f"({', '.join(passed)})", "", self._after
        if results := self._results:
            value = f"{self._spell.runtime('HRESULT')}::S_OK" if call.fallible else "()"
            if call.keeps_return:
                value = unit.names.local("returned", self._names)
                results = [(returns, value), *results]
            returns, locals_ = gathered(results)
            binding = f"let {locals_} = "
            text += "?;" if call.fallible else ";"
            after = [*after, f"{ok}({value})"]
        elif not returns:
            text, after = f"{text};", [f"{ok}(())"]
        elif not call.fallible:
            binding, text = f"{ok}(", f"{text})"
        default, guard, end = ";", f"{_RUNTIME}::or_zero(|| {{", ["})"]
        if call.fallible:
            returns = f"{self._spell.runtime('Result')}<{returns}>"
            default = NOT_IMPLEMENTED
            guard = f"{_RUNTIME}::status(|| {{"
        if result_pointer:
            result = unit.names.local("result", self._names)
            guard, end = f"{result}.write({guard}", ["}));", result]
        return Slot(
            written(self._parameters, returns),
            default,
            _INNER.join([guard, *self._clearing, *self._before, binding]),
            _OUTER.join([_INNER.join([text, *after]), *end]),
        )

    def _take(self, argument: Argument, name: str, type_: str, option: str) -> None:
        """`option` is the argument as an `Option`, which is empty if it is null."""
        is_optional = argument.param.optional
        self._parameters.append(f"{name}: {optional(self._unit, type_, is_optional)}")
        self._passed.append(
            option if is_optional else f"{_RUNTIME}::required({option})?"
        )

    def _give(self, name: str, type_: str) -> str:
        """The local that holds what the method gives for an output."""
        taken = [*self._names, *(local for _, local in self._results)]
        local = self._unit.names.local(f"{name.removeprefix('r#')}_value", taken)
        self._results.append((type_, local))
        return local

    def _interface(self, argument: Argument, name: str) -> None:
        assert argument.interface
        interface = self._spell.item(argument.interface)
        self._take(argument, name, f"&{interface}", f"{_RUNTIME}::borrow(&{name})")

    def _reference(self, argument: Argument, name: str) -> None:
        type_ = f"&{'mut ' * argument.mutable}{self._spell(argument.type)}"
        self._take(
            argument, name, type_, f"{name}.as_{'mut' if argument.mutable else 'ref'}()"
        )

    def _string(self, argument: Argument, name: str) -> None:
        assert argument.encoding
        if argument.encoding == "utf-8":
            self._take(argument, name, C_STR, f"{_RUNTIME}::narrow({name})")
        else:
            text = text_type(self._unit, argument.encoding)
            copy = f"{text}::from_ptr({name}.cast()).as_ref()"
            self._take(argument, name, f"&{text.replace('::<', '<')}", copy)

    def _slice(self, argument: Argument, name: str) -> None:
        element = element_type(self._unit, argument)
        mutable = "_mut" * argument.mutable
        if argument.partner is None:
            count = str(argument.count)
            access = "as_mut" if argument.mutable else "as_ref"
            option = f"{name}.cast::<[{element}; {count}]>().{access}()"
        else:
            count = self._count(argument.partner)
            if argument.in_bytes:
                count += f" / ::core::mem::size_of::<{element}>()"
            nullable = str(argument.param.optional).lower()
            option = (
                f"{_RUNTIME}::elements{mutable}({name}.cast(), {count}, {nullable})"
            )
        if (
            argument.interface
            and argument.mutable
            and argument.param.direction == "out"
        ):
            self._before.append(f"{_RUNTIME}::clear({name}, {count});")
        self._take(argument, name, slice_type(argument, element), option)

    def _count(self, position: int) -> str:
        length, value = self._call.arguments[position], self._names[position]
        if length.by_pointer:
            value = f"{value}.as_ref().copied().unwrap_or_default()"
        value += ".0" * len(newtypes(self._unit, length.type, self._target))
        return f"{_RUNTIME}::count({value})?"

    def _length(self, argument: Argument, name: str) -> None:
        if argument.mutable:
            local = self._give(name, self._spell(argument.type))
            self._after.append(f"{_RUNTIME}::give({name}, {local});")

    def _iid(self, argument: Argument, name: str) -> None:
        self._parameters.append(f"{name}: &{self._spell(GUID)}")
        is_pointer = type(self._unit.index.unalias(argument.type)) is Pointer
        value = f"{_RUNTIME}::required({name}.as_ref())?" if is_pointer else f"&{name}"
        self._before.append(f"let {name} = {value};")
        self._passed.append(name)

    def _clear(self, argument: Argument, name: str) -> None:
        self._clearing.append(f"{_RUNTIME}::clear({name}, 1);")
        if not argument.param.optional:
            self._before.append(f"{_RUNTIME}::required({name}.as_ref())?;")

    def _request(self, argument: Argument, name: str) -> None:
        assert argument.partner is not None
        self._clear(argument, name)
        unknown = optional(
            self._unit, self._spell.runtime("IUnknown"), argument.may_be_absent
        )
        local, iid = self._give(name, unknown), self._names[argument.partner]
        found = f"{_RUNTIME}::requested({local}{'' if argument.may_be_absent else '.into()'}, {iid})?"
        self._after.append(self._hand_over(argument, name, found))

    def _result(self, argument: Argument, name: str) -> None:
        self._clear(argument, name)
        local = self._give(name, result_type(self._unit, argument))
        plain = f"{_RUNTIME}::give({name}, {local});"
        self._after.append(
            self._hand_over(argument, name, local) if argument.interface else plain
        )

    def _hand_over(self, argument: Argument, name: str, object_: str) -> str:
        helper = "lend" if argument.param.borrowed else "give"
        return f"{_RUNTIME}::{helper}({name}.cast(), {object_});"


_ROLES: dict[str, Callable[[SlotBuilder, Argument, str], None]] = {
    "interface": SlotBuilder._interface,
    "reference": SlotBuilder._reference,
    "slice": SlotBuilder._slice,
    "string": SlotBuilder._string,
    "length": SlotBuilder._length,
    "iid": SlotBuilder._iid,
    "request": SlotBuilder._request,
    "result": SlotBuilder._result,
}
