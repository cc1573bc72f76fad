"""Spells calling conventions in Rust, and finds the calls that Rust would make wrongly."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from bindsmith.backends.package import Package
from bindsmith.backends.rust.shapes import Shapes
from bindsmith.model.items import Callback, Function, Interface, Method, Record, Routine
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import (
    COMPLEX,
    FLOATS,
    GUID,
    VA_LIST,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.by_value import Passage
from bindsmith.passes.by_value.classifiers import BY_MEMBERS, INTEGER
from bindsmith.passes.conventions import has_result_pointers, method_convention
from bindsmith.passes.storage import Member

_HAVE_MS_VARIADICS = ("aapcs64", "aapcs64_apple")
#: How many of its first parameters a 32-bit x86 convention puts in registers.
_REGISTERS = {"fastcall": 2, "thiscall": 1}
_OTHER_REGISTERS = "it might go in other registers than in C"
_ALIGNMENT = "its alignment would change how it is passed"
_EMPTY = "it is empty, and compilers disagree on how to pass it"


class Flavour(Struct, frozen=True):
    """How a routine is called on some targets, or why it cannot be."""

    abi: str = ""
    #: Whether a struct result is returned through a hidden pointer that follows `this`.
    result_pointer: bool = False
    obstacle: str = ""


@cache
def abi_name(convention: str, variadic: bool, target: Target) -> str:
    """The ABI string that follows `extern`. It is empty if stable Rust lacks the convention."""
    if convention not in target.other_conventions:
        if variadic:
            # On AArch64, C compilers honour `ms_abi` for a variadic call, and ignore it otherwise.
            is_foreign = (
                convention == "microsoft" and target.classifier in _HAVE_MS_VARIADICS
            )
            return "" if is_foreign else "C"
        return "system" if convention in ("system", "microsoft") else "C"
    if convention == "vectorcall":
        return ""
    if target.pointer_size == 8:
        return "win64" if convention == "microsoft" else "sysv64"
    if variadic:
        return "C"
    return "stdcall" if convention == "microsoft" else convention


class Abi:
    def __init__(self, package: Package, shapes: Shapes) -> None:
        self._package, self._index = package, package.index
        self._layouts = package.layouts
        self._by_value = package.by_value
        self._targets_of = package.targets_of
        self._com = package.api.com
        self._shapes = shapes
        self._is_simple = cache(self._is_always_simple)
        self._known: dict[object, dict[Flavour, Targets]] = {}

    def flavours(
        self,
        routine: Function | Callback | Method,
        targets: Targets,
        returns_struct: bool = False,
    ) -> dict[Flavour, Targets]:
        if type(routine) is Method:
            convention = method_convention(self._com)
            variadic = False
        else:
            assert not isinstance(routine, Method)
            convention, variadic = routine.convention, routine.variadic
            returns_struct = False
        passed: tuple[Type, ...] = ()
        for param in routine.params:
            if type(param.type) is not Pointer and not self._is_simple(param.type):
                passed += (param.type,)
        returned = None if self._is_simple(routine.returns) else routine.returns

        leading: tuple[Type, ...] = ()
        if convention in _REGISTERS:
            leading = tuple(p.type for p in routine.params[: _REGISTERS[convention]])

        key = convention, variadic, returns_struct, passed, leading, returned, targets
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._flavours(*key)
        return found

    def _flavours(
        self,
        convention: str,
        variadic: bool,
        returns_struct: bool,
        passed: tuple[Type, ...],
        leading: tuple[Type, ...],
        returned: Type | None,
        targets: Targets,
    ) -> dict[Flavour, Targets]:
        def flavour(target: Target) -> Flavour:
            abi = abi_name(convention, variadic, target)
            if not abi:
                return Flavour(obstacle=f"stable Rust lacks this `{convention}` call")
            indirect = returns_struct and has_result_pointers(self._com, target)
            obstacles = [self._obstacle(t, target, abi, False) for t in passed]
            if returned:
                result = Pointer(returned) if indirect else returned
                obstacles.append(self._obstacle(result, target, abi, True))
            if abi in _REGISTERS and not self._fills_registers(
                abi, leading, returned, target
            ):
                obstacles.append(
                    f"compilers disagree on the registers of this `{abi}` call"
                )
            if obstacle := next(filter(None, obstacles), ""):
                return Flavour(obstacle=obstacle)
            return Flavour(abi, indirect)

        return group_targets(targets, flavour)

    def can_call(self, function: Function) -> bool:
        flavours = self.flavours(function, self._targets_of(function))
        return not any(flavour.obstacle for flavour in flavours)

    def passes_records(self, target: Target) -> bool:
        """Whether any call passes or returns by value a type that is a struct in Rust."""
        package = self._package
        routines: list[Routine] = [
            *(f for f in package.of_kind(Function) if target in f.targets),
            *(c for c in package.of_kind(Callback) if target in c.targets),
        ]
        for interface in package.of_kind(Interface):
            routines += interface.methods if target in interface.targets else ()
        types = {param.type for routine in routines for param in routine.params}
        types |= {routine.returns for routine in routines}
        return any(self._is_struct(type_, target) for type_ in types)

    def _is_struct(self, type_: Type, target: Target) -> bool:
        behind = self._index.underlying(type_, target)
        is_record = isinstance(self._index.item_behind(behind, target), Record)
        return is_record or behind == GUID or str(behind) in COMPLEX

    def _is_always_simple(self, type_: Type) -> bool:
        """Whether it is an integer, a float or a pointer, on every target."""
        behind = self._index.underlying(type_)
        if not self._index.is_uniform(type_):
            return False
        if type(behind) is Primitive:
            return behind.name not in ("longdouble", "va_list", *COMPLEX)
        return type(behind) is Pointer or (
            type(self._index.item_behind(behind)) is Callback
        )

    def _fills_registers(
        self, abi: str, leading: tuple[Type, ...], returned: Type | None, target: Target
    ) -> bool:
        """Whether rustc and C put the same arguments in a `fastcall`'s or `thiscall`'s registers.

        rustc follows Microsoft's `fastcall`. In the other cases, compilers agree only if the first
        parameters are integers that fit a register, and the result needs no hidden pointer.
        """
        if abi == "fastcall" and target.classifier == "win32":
            return True

        def is_word(type_: Type) -> bool:
            behind = self._index.underlying(type_, target)
            if isinstance(behind, Primitive):
                size = self._layouts.extent(behind, target).size
                return behind.name not in FLOATS and size <= target.pointer_size
            return not isinstance(self._index.item_behind(behind, target), Record)

        if (
            returned
            and target.classifier == "sysv32"
            and self._is_struct(returned, target)
        ):
            return False
        return all(map(is_word, leading))

    def _obstacle(self, type_: Type, target: Target, abi: str, returned: bool) -> str:
        behind = self._index.underlying(type_, target)
        if returned and (isinstance(behind, Array) or behind == VA_LIST):
            return f"`{type_}` cannot be returned"
        if isinstance(behind, Vector):
            return "stable Rust cannot pass a vector by value"
        if isinstance(behind, Primitive):
            if behind.name == "longdouble" and target.long_double.size > 8:
                return "Rust cannot pass a long double by value"
            # Rust's `Complex` is a struct, which these ABIs pass differently from a C complex.
            if behind.name == "complex_f32":
                if returned and target.classifier == "sysv32":
                    return "Rust cannot return a complex float"
                if not returned and target.classifier == "zseries":
                    return "Rust cannot pass a complex float by value"
        if isinstance(behind, Named):
            item = self._index.get(behind, target)
            if isinstance(item, Record):
                why = self._record_obstacle(item, target, abi, returned)
                return why and f"Rust cannot pass `{item.name}` by value: {why}"
            if not isinstance(item, Routine):
                return f"`{type_}` has no size"
        return ""

    def _record_obstacle(
        self, record: Record, target: Target, abi: str, returned: bool
    ) -> str:
        layout = self._layouts.record(record, target)
        rule = abi if abi in ("win64", "sysv64") else target.classifier
        # These ABIs return every record through a pointer. rustc omits it for an empty record.
        lacks_pointer = returned and rule in ("sysv32", "zseries")
        if not layout.size and (rule == "win64" or lacks_pointer):
            return _EMPTY
        if rule == "win64":
            return ""
        if rule == "win32":
            by_address = self._shapes.is_aligned(record) and layout.align > 4
            if by_address != self._by_value.goes_by_address(record, target):
                return _ALIGNMENT
        passage = self._by_value.of(record, target)
        if "vector" in passage.holds:
            return "it holds a vector"
        # A vector member raises the record's alignment on the stack. `passage` may miss a vector in
        # a large record or an empty array.
        may_hide = not passage.records or passage.holds & {"empty", "flexible", "void"}
        if rule == "sysv32" and layout.align >= 16 and may_hide and not returned:
            return _ALIGNMENT
        if "longdouble" in passage.holds and (passage.words or passage.scalars):
            return "it holds a long double"
        if passage.is_irregular:
            return _OTHER_REGISTERS
        if passage.is_paired is not None and not self._pairs_as_c(record, target):
            return _ALIGNMENT
        # rustc treats a pointer as an integer, so it would pass the two in separate kinds of
        # register.
        if rule == "lp64d" and layout.size == 16 and _is_float_and_pointer(passage):
            return _OTHER_REGISTERS
        if passage.words and not passage.has_misaligned_scalar:
            if "record" in passage.misaligned:
                return "compilers disagree on how to pass a misaligned record inside it"
            if passage.misaligned:
                return "it holds a misaligned empty array"
            if any(passage.words[w] != INTEGER for w in self._filled(passage, target)):
                return "its padding would change its register class"
        return ""

    def _pairs_as_c(self, record: Record, target: Target) -> bool:
        """Whether rustc and C agree on whether the record must start at an even register."""
        if target.classifier not in BY_MEMBERS:
            return True
        shape, pair = self._shapes.on(record, target), 2 * target.pointer_size
        aligns = [
            self._layouts.extent(part.field.type, target).align
            for part in shape.parts
            if isinstance(part, Member) and part.field.name not in shape.unaligned
        ]
        by_members = min(max([*aligns, shape.marker or 1]), shape.pack or pair)
        answers = {by_members >= pair}
        # On 32-bit ARM, rustc may go by the alignment of the record itself.
        if target.classifier == "aapcs_vfp":
            answers.add(self._layouts.record(record, target).align >= pair)
        return answers == {self._by_value.of(record, target).is_paired}

    def _filled(self, passage: Passage, target: Target) -> Iterator[int]:
        """The indexes of the words with bit-fields or padding, which Rust sees as integers."""
        for start, record in passage.records:
            offsets = self._layouts.record(record, target).offsets
            starts = {f.name: at for f, at in zip(record.fields, offsets, strict=True)}
            at = start
            for part in self._shapes.on(record, target).parts:
                at = start if record.union else at
                if isinstance(part, Member):
                    size = self._layouts.extent(part.field.type, target).size
                    at = start + starts[part.field.name] + size
                else:
                    yield from (byte // 8 for byte in range(at, at + part.size))
                    at += part.size


def _is_float_and_pointer(passage: Passage) -> bool:
    return passage.holds in ({"pointer", "f32"}, {"pointer", "f64"})
