"""What each argument of a call adds to its wrapper."""

from collections.abc import Callable

from bindsmith.backends.rust.borrows import (
    C_STR,
    code_unit,
    element_type,
    optional,
    slice_type,
)
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.owners import blank, handed_over
from bindsmith.backends.rust.signatures import Signature
from bindsmith.backends.rust.tags import is_tagged
from bindsmith.model.targets import Targets
from bindsmith.model.types import GUID, VOID, Pointer
from bindsmith.passes.calls import Argument, Call, Encoding

_ADDRESS = Pointer(VOID)


class Arguments:
    """The parts of a wrapper, to which each argument adds according to its role."""

    def __init__(
        self, unit: Unit, call: Call, raw: Signature, targets: Targets
    ) -> None:
        self._unit, self._spell = unit, unit.spell
        self._call = call
        self._names, self._targets = raw.names, targets
        self.can_fail = call.fallible or bool(call.fails_with)
        self.generics: dict[int, str] = {}
        self.parameters: list[str] = []
        #: Statements before the call. Lengths come first, while slices are still slices.
        self.lengths: list[str] = []
        self.setup: list[str] = []
        #: The return values after which a result is undefined, and how it is reset.
        self.resets: list[tuple[tuple[int, ...], str]] = []
        #: The type and the expression of each thing that the user gets back.
        self.results: list[tuple[str, str]] = []
        #: What the raw call is given.
        self.passed: list[str] = []
        for position, argument in enumerate(call.arguments):
            name = raw.names[position]
            if argument.is_plain:
                self.parameters.append(raw.declared[position])
                self.passed.append(name)
            else:
                self.passed.append(
                    _ROLES[argument.role](self, argument, name, position)
                )

    def _checked(self, expression: str, name: str) -> str:
        """A wrong argument is an error if the call has errors, and otherwise a panic."""
        if self.can_fail:
            error = f"{self._spell.runtime('Error')}::INVALID_ARGUMENT"
            return f"{expression}.map_err(|_| {error})?"
        return f'{expression}.expect("{name}")'

    def _take(self, argument: Argument, name: str, type_: str) -> None:
        if argument.param.optional:
            type_ = optional(self._unit, type_)
        self.parameters.append(f"{name}: {type_}")

    def _is_const(self, argument: Argument) -> bool:
        pointer = self._unit.index.unalias(argument.param.type)
        return type(pointer) is Pointer and pointer.const

    def _start(self, argument: Argument, name: str, is_buffer: bool = False) -> str:
        """The address of a slice, a string or a buffer."""
        if argument.param.optional:
            helper = "or_null_mut" if argument.mutable else "or_null"
            borrowed = f"{name}.as_deref()" if is_buffer else name
            return f"{self._spell.runtime(helper)}({borrowed})"
        if argument.mutable:
            return f"{name}.as_mut_ptr().cast()"
        return (
            f"{name}.as_ptr(){'' if self._is_const(argument) else '.cast_mut()'}.cast()"
        )

    def _value(self, argument: Argument, name: str, _: int) -> str:
        type_ = self._spell.parameter(argument.type)
        if not argument.consumed:
            # It is retained. A reference coerces to the pointer, and `None` is null.
            self._take(argument, name, type_)
            return f"{name}.unwrap_or(::core::ptr::null_mut())"
        closable = self._spell.runtime("Closable")
        self.parameters.append(f"{name}: impl {closable}<{type_}>")
        handle = f"{closable}::<{type_}>::into_raw({name})"
        return f"&mut {handle}" if argument.by_pointer else handle

    def _zero(self, _argument: Argument, _name: str, _: int) -> str:
        return "::core::mem::zeroed()"

    def _interface(self, argument: Argument, name: str, _: int) -> str:
        assert argument.interface
        interface = self._spell.item(argument.interface)
        self._take(argument, name, f"&{interface}")
        if argument.param.optional:
            return f"{name}.map_or(::core::ptr::null_mut(), {interface}::as_raw)"
        return f"{name}.as_raw()"

    def _reference(self, argument: Argument, name: str, _: int) -> str:
        type_, is_optional = self._spell(argument.type), argument.param.optional
        if argument.mutable or is_optional or not is_tagged(self._unit, argument.type):
            self._take(argument, name, f"&{'mut ' * argument.mutable}{type_}")
        else:
            self._take(argument, name, f"impl {self._spell.prelude['Into']}<{type_}>")
            self.setup.append(f"let {name}: &{type_} = &{name}.into();")
        if is_optional:
            return self._start(argument, name)
        if argument.mutable or self._is_const(argument):
            return name
        return f"::core::ptr::from_ref({name}).cast_mut()"

    def _slice(self, argument: Argument, name: str, _: int) -> str:
        is_optional = argument.param.optional
        if argument.interface and not argument.mutable:
            element = f"&{self._spell.item(argument.interface)}"
            self._take(argument, name, slice_type(argument, element))
            convert = self._spell.runtime("addresses")
            if is_optional and argument.count is not None:
                convert = f"|{name}| {convert}({name})"
            buffer = f"{name}.map({convert})" if is_optional else f"{convert}({name})"
            self.setup.append(f"let {name} = {buffer};")
            return self._start(argument, name, is_buffer=True)
        self._take(
            argument, name, slice_type(argument, element_type(self._unit, argument))
        )
        if argument.interface and argument.param.direction == "out":
            # The callee overwrites the elements without releasing them.
            clear = f"{name}.fill({self._spell.prelude['None']})"
            if is_optional:
                clear = f"let {name} = {name}.map(|{name}| {{ {clear}; {name} }})"
            self.setup.append(f"{clear};")
        return self._start(argument, name)

    def _string(self, argument: Argument, name: str, _: int) -> str:
        assert argument.encoding
        if argument.param.or_id:
            return self._text_or_id(argument, name, argument.encoding)
        if argument.encoding == "utf-8":
            self._take(argument, name, C_STR)
            return self._start(argument, name)
        self._take(argument, name, "&str")
        unit = code_unit(self._unit, argument.encoding)
        encode = f"{self._spell.runtime('encode')}::<{unit}>"
        is_optional = argument.param.optional
        buffer = (
            f"{name}.map({encode}).transpose()" if is_optional else f"{encode}({name})"
        )
        self.setup.append(f"let {name} = {self._checked(buffer, name)};")
        return self._start(argument, name, is_buffer=True)

    def _text_or_id(self, argument: Argument, name: str, encoding: Encoding) -> str:
        text, made = "::core::ffi::CStr", f"{self._spell.runtime('Name')}::narrow"
        if encoding != "utf-8":
            unit = code_unit(self._unit, encoding)
            text, made = "str", f"{self._spell.runtime('Name')}::<{unit}>::wide"
        nullable = ", true" if argument.param.optional else ""
        trait = f"{self._spell.runtime('TextOrId')}<{text}{nullable}>"
        self.parameters.append(f"{name}: impl {trait}")
        self.setup.append(f"let {name} = {self._checked(f'{made}(&{name})', name)};")
        return f"{name}.as_ptr()"

    def _length(self, argument: Argument, name: str, position: int) -> str:
        required, maybe = [], []
        for other, user in zip(self._call.arguments, self._names, strict=True):
            if other.role == "slice" and other.partner == position:
                measure = "::core::mem::size_of_val" if other.in_bytes else "<[_]>::len"
                if other.param.optional:
                    maybe.append(
                        f"{user}{'.as_deref()' * other.mutable}.map({measure})"
                    )
                else:
                    required.append(
                        f"{measure}({user})" if other.in_bytes else f"{user}.len()"
                    )
        lengths = f"&[{', '.join(required)}], &[{', '.join(maybe)}]"
        value = self._checked(f"{self._spell.runtime('length')}({lengths})", name)
        for constructor in reversed(
            newtypes(self._unit, argument.type, self._targets[0])
        ):
            value = f"{constructor}({value})"
        type_, mutable = self._spell(argument.type), "mut " * argument.by_pointer
        if argument.by_pointer and self._is_const(argument):
            mutable = ""
        self.lengths.append(f"let {mutable}{name}: {type_} = {value};")
        if argument.mutable:
            self.results.append((type_, name))
        return f"&{mutable}{name}" if argument.by_pointer else name

    def _generic(self, request: int) -> str:
        if request not in self.generics:
            name = f"T{len(self.generics) + 1}" if self.generics else "T"
            self.generics[request] = self._unit.names.generic(name)
        return self.generics[request]

    def _iid(self, argument: Argument, _name: str, _: int) -> str:
        assert argument.partner is not None
        iid = f"{self._generic(argument.partner)}::IID"
        if self._unit.index.unalias(argument.type) == GUID:
            return iid
        return f"&{iid}" if self._is_const(argument) else f"&mut {{ {iid} }}"

    def _request(self, argument: Argument, name: str, position: int) -> str:
        return self._receive_object(argument, name, self._generic(position))

    def _result(self, argument: Argument, name: str, _: int) -> str:
        unit, type_ = self._unit, argument.type
        if argument.interface:
            return self._receive_object(
                argument, name, unit.spell.item(argument.interface)
            )
        if type_ == _ADDRESS:
            unit.runtime.use("memory")
        spelled, start = unit.spell(type_), blank(unit, type_, self._targets)
        self.setup.append(f"let mut {name}: {spelled} = {start};")
        if argument.encoding or argument.free:
            owned = argument.encoding, argument.free, self._targets
            source = "" if argument.same_as is None else self._names[argument.same_as]
            self.results.append(handed_over(unit, name, type_, *owned, source))
            if argument.undefined_if:
                self.resets.append((argument.undefined_if, f"{name} = {start};"))
        else:
            self.results.append((spelled, name))
        return f"&mut {name}"

    def _receive_object(self, argument: Argument, name: str, interface: str) -> str:
        """The local owns what it receives, so a failure releases it again."""
        type_, none = optional(self._unit, interface), self._spell.prelude["None"]
        if argument.param.borrowed:
            kept = f"::core::mem::ManuallyDrop::<{type_}>::new({none})"
            self.setup.append(f"let mut {name} = {kept};")
            value = f"(*{name}).clone()"
        else:
            self.setup.append(f"let mut {name}: {type_} = {none};")
            value = name
        if argument.may_be_absent:
            self.results.append((type_, value))
        else:
            missing = f"{self._spell.runtime('Error')}::MISSING_OBJECT"
            self.results.append((interface, f"{value}.ok_or({missing})?"))
        return f"(&raw mut {name}).cast()"


#: Each gives what the raw call is passed.
_ROLES: dict[str, Callable[[Arguments, Argument, str, int], str]] = {
    "value": Arguments._value,
    "zero": Arguments._zero,
    "interface": Arguments._interface,
    "reference": Arguments._reference,
    "slice": Arguments._slice,
    "string": Arguments._string,
    "length": Arguments._length,
    "iid": Arguments._iid,
    "request": Arguments._request,
    "result": Arguments._result,
}
