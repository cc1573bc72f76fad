"""Calling conventions in Rust's words, and the calls that Rust cannot make rightly."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from bindsmith.backends.package import Package
from bindsmith.backends.rust.shapes import Shapes
from bindsmith.model.items import Callback, Function, Method, Record, Routine
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import (
    COMPLEX,
    VA_LIST,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.by_value import INTEGER, LARGEST_IN_REGISTERS, Passage
from bindsmith.passes.conventions import has_result_pointers, method_convention
from bindsmith.passes.storage import Member


class Flavour(Struct, frozen=True):
    """How a routine is called on some targets, or why it cannot be."""

    abi: str = ""
    #: The struct result goes through a pointer after `this`.
    result_pointer: bool = False
    obstacle: str = ""


@cache
def abi_name(convention: str, variadic: bool, target: Target) -> str:
    """What follows `extern`; nothing where stable Rust lacks the convention."""
    if target.arch == "x86_64":
        if convention == "microsoft" and not target.windows:
            return "win64"
        if convention == "sysv" and target.windows:
            return "sysv64"
    if convention == "vectorcall" and target.arch != "aarch64":
        return ""
    if variadic:
        system_v_arm = target.arch == "aarch64" and not target.windows
        return "" if convention == "microsoft" and system_v_arm else "C"
    if target.arch == "i686":
        if convention in ("fastcall", "thiscall"):
            return convention
        if convention == "microsoft" and not target.windows:
            return "stdcall"
    return "system" if convention in ("system", "microsoft") else "C"


class Abi:
    def __init__(self, package: Package, shapes: Shapes) -> None:
        self._index = package.index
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

        key = convention, variadic, returns_struct, passed, returned, targets
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._flavours(*key)
        return found

    def _flavours(
        self,
        convention: str,
        variadic: bool,
        returns_struct: bool,
        passed: tuple[Type, ...],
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
            if obstacle := next(filter(None, obstacles), ""):
                return Flavour(obstacle=obstacle)
            return Flavour(abi, indirect)

        return group_targets(targets, flavour)

    def can_call(self, function: Function) -> bool:
        flavours = self.flavours(function, self._targets_of(function))
        return not any(flavour.obstacle for flavour in flavours)

    def can_close(self, function: Function) -> bool:
        """A handle is not left to an inline function, as the shim may be missing."""
        return not function.inline and self.can_call(function)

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

    def _obstacle(self, type_: Type, target: Target, abi: str, returned: bool) -> str:
        behind = self._index.underlying(type_, target)
        if returned and (isinstance(behind, Array) or behind == VA_LIST):
            return f"`{type_}` cannot be returned"
        if isinstance(behind, Vector):
            return "stable Rust cannot pass a vector by value"
        if isinstance(behind, Primitive):
            if behind.name == "longdouble" and not target.windows:
                return "Rust cannot pass a long double by value"
            if (
                returned
                and behind.name == "complex_f32"
                and target.name == "i686-linux"
            ):
                return "Rust cannot return a complex float"
        if isinstance(behind, Named):
            item = self._index.get(behind, target)
            if isinstance(item, Record):
                why = self._record_obstacle(item, target, abi)
                return why and f"Rust cannot pass `{item.name}` by value: {why}"
            if not isinstance(item, Routine):
                return f"`{type_}` has no size"
        return ""

    def _record_obstacle(self, record: Record, target: Target, abi: str) -> str:
        layout = self._layouts.record(record, target)
        if abi == "win64" and not layout.size:
            return "it is empty, and compilers disagree on how"
        if (
            target.arch == "x86_64"
            and abi != "sysv64"
            and (target.windows or abi == "win64")
        ):
            return ""
        if target.arch == "i686" and target.windows:
            by_address = self._shapes.is_aligned(record) and layout.align > 4
            if by_address != self._by_value.goes_by_address(record, target):
                return "its alignment would change how it is passed"
        passage, is_arm = self._by_value.of(record, target), target.arch == "aarch64"
        if "vector" in passage.holds:
            return "it holds a vector"
        if "longdouble" in passage.holds and (passage.words or is_arm):
            return "it holds a long double"
        if is_arm and layout.size <= LARGEST_IN_REGISTERS:
            over_aligned = layout.align == 16 and self._shapes.on(record, target).align
            if over_aligned and not record.align and not target.windows:
                return "its alignment would change how it is passed"
        elif passage.words and not passage.has_misaligned_scalar:
            if "record" in passage.misaligned:
                return "compilers disagree on how"
            if passage.misaligned:
                return "it holds an empty array that is out of line"
            if any(passage.words[w] != INTEGER for w in self._filled(passage, target)):
                return "its padding would change its register class"
        return ""

    def _filled(self, passage: Passage, target: Target) -> Iterator[int]:
        """The words that have bit-fields or padding, which to Rust are integers."""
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
