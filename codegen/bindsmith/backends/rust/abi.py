"""Calling conventions in Rust's words, and the calls that Rust cannot make rightly."""

from functools import cache

from msgspec import Struct

from bindsmith.backends.package import Package
from bindsmith.backends.rust.shapes import Shapes
from bindsmith.model.items import Callback, Function, Method, Record, Routine
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import (
    COMPLEX,
    FLOATS,
    VA_LIST,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.conventions import has_result_pointers, method_convention
from bindsmith.passes.storage import Member

#: No convention passes a larger record in registers, unless it holds a vector.
_LARGEST_IN_REGISTERS = 64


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
        self._com = package.api.com
        self._targets = package.api.targets
        self._shapes = shapes
        self._simple: dict[Type, bool] = {}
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
        passed = tuple([p.type for p in routine.params if not self._is_simple(p.type)])
        returned = None if self._is_simple(routine.returns) else routine.returns

        key = convention, variadic, returns_struct, passed, returned, targets
        if found := self._known.get(key):
            return found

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

        found = self._known[key] = group_targets(targets, flavour)
        return found

    def _is_simple(self, type_: Type) -> bool:
        """Whether it is an integer, a float or a pointer, on every target."""
        if (simple := self._simple.get(type_)) is None:
            behind = self._index.underlying(type_)
            if any(self._index.underlying(type_, t) != behind for t in self._targets):
                simple = False
            elif isinstance(behind, Primitive):
                simple = behind.name not in ("longdouble", "va_list", *COMPLEX)
            else:
                simple = isinstance(behind, Pointer) or (
                    type(self._index.item_behind(behind)) is Callback
                    and str(behind) in self._index.unique
                )
            self._simple[type_] = simple
        return simple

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
                why = self._record_obstacle(item, behind, target, abi)
                return why and f"Rust cannot pass `{item.name}` by value: {why}"
            if not isinstance(item, Routine):
                return f"`{type_}` has no size"
        return ""

    def _record_obstacle(
        self, record: Record, type_: Type, target: Target, abi: str
    ) -> str:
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
            # A record that asks for alignment above 4 goes by address.
            by_address = self._shapes.is_aligned(record) and layout.align > 4
            if by_address != (layout.required > 4):
                return "its alignment would change how it is passed"
        if layout.size > _LARGEST_IN_REGISTERS:
            return ""
        classes = self._classify(type_, target)
        if "vector" in classes:
            return "it holds a vector"
        in_registers = target.arch == "aarch64" or (
            target.arch == "x86_64" and layout.size <= 16
        )
        if "longdouble" in classes and in_registers and not target.windows:
            return "it holds a long double"
        if target.arch == "aarch64":
            over_aligned = layout.align == 16 and self._shapes.on(record, target).align
            if over_aligned and not record.align and not target.windows:
                return "its alignment would change how it is passed"
        elif in_registers and "misaligned scalar" not in classes:
            if "misaligned record" in classes:
                return "compilers disagree on how"
            if "misaligned empty" in classes:
                return "it holds an empty array that is out of line"
            if classes.get("filler", set()) - classes.get("integer", set()):
                return "its padding would change its register class"
        return ""

    def _classify(self, whole: Type, target: Target) -> dict[str, set[int]]:
        """What a small type holds, and in which of its 8-byte words.

        "filler" is bytes that Rust takes for integers, and C may not.
        """
        classes: dict[str, set[int]] = {}

        def note(what: str, start: int, end: int) -> None:
            classes.setdefault(what, set()).update(b // 8 for b in range(start, end))

        pending = [(whole, 0)]
        while pending:
            type_, start = pending.pop()
            type_ = self._index.underlying(type_, target)
            extent = self._layouts.extent(type_, target)
            end = start + extent.size
            item = self._index.item_behind(type_, target)
            if not extent.size:
                if start % extent.align:
                    note("misaligned empty", start, end)
                continue
            if isinstance(type_, Array):
                step = extent.size // (type_.length or 1)
                pending += [(type_.element, at) for at in range(start, end, step)]
                continue
            if start % extent.align:
                kind = "record" if isinstance(item, Record) else "scalar"
                note(f"misaligned {kind}", start, end)
            if isinstance(item, Record):
                layout = self._layouts.record(item, target)
                ends = {}
                for field, bit in zip(item.fields, layout.bit_offsets, strict=True):
                    at = start + bit // 8
                    if field.bits is None:
                        pending.append((field.type, at))
                        ends[field.name] = (
                            at + self._layouts.extent(field.type, target).size
                        )
                    elif not field.anonymous:
                        note("integer", at, start + (bit + field.bits + 7) // 8)
                at = start
                for part in self._shapes.on(item, target).parts:
                    at = start if item.union else at
                    if isinstance(part, Member):
                        at = ends[part.field.name]
                    else:
                        note("filler", at, at + part.size)
                        at += part.size
            elif isinstance(type_, Vector):
                note("vector", start, end)
            elif isinstance(type_, Primitive) and type_.name in (*FLOATS, *COMPLEX):
                note(type_.name, start, end)
            else:
                note("integer", start, end)
        return classes
