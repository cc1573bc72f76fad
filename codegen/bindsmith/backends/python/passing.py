"""Which calls ctypes and libffi get right."""

from bindsmith.backends.package import Package
from bindsmith.backends.python.stand_ins import StandIns, Unpassable
from bindsmith.model.items import Callback, Function, Interface, Record, Routine
from bindsmith.model.targets import Target, Targets
from bindsmith.model.types import (
    COMPLEX,
    FLOATS,
    GUID,
    VA_LIST,
    Pointer,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.by_value.classifiers import (
    FLOAT,
    FLOAT_REGISTERS,
    INTEGER,
    INTEGER_REGISTERS,
    registers_taken,
)
from bindsmith.passes.calls import returns_struct

#: AArch64 has this many integer registers for arguments.
_ARM_REGISTERS = 8
_UNPASSABLE = ("i128", "u128", *COMPLEX)
_ODD = frozenset(map(Primitive, (*_UNPASSABLE, "longdouble", "va_list")))


class Passing:
    def __init__(self, package: Package) -> None:
        self._package, self._index = package, package.index
        self._records = StandIns(package)
        self._by_value: set[int] = set()
        routines: list[Routine] = [
            *package.of_kind(Function),
            *package.of_kind(Callback),
        ]
        routines += [m for i in package.of_kind(Interface) for m in i.methods]
        types = {param.type for routine in routines for param in routine.params}
        types |= {routine.returns for routine in routines}
        #: The types that need a closer look, because ctypes may pass them wrongly on some
        #: target.
        self._awkward = {t for t in types if type(t) is not Pointer and self._note(t)}
        self._obstacles: dict[object, dict[Target, str]] = {}

    def obstacles(
        self, routine: Routine, convention: str, targets: tuple[Target, ...]
    ) -> dict[Target, str]:
        """For each target on which a routine cannot be called, the reason."""
        if convention in ("c", "system") and routine.returns not in self._awkward:
            for param in routine.params:
                if param.type in self._awkward:
                    break
            else:
                return {}
        is_variadic = getattr(routine, "variadic", False)
        key = type(routine), convention, is_variadic, targets, *_types(routine)
        if key in self._obstacles:
            return self._obstacles[key]
        found = self._obstacles[key] = {}
        for target in targets:
            try:
                self._check(routine, convention, target)
            except Unpassable as reason:
                found[target] = str(reason)
        return found

    def can_call(self, function: Function) -> bool:
        targets = self._package.targets_of(function)
        return not self.obstacles(function, function.convention, targets)

    def stand_ins(self, record: Record, targets: Targets) -> dict[Target, str]:
        """The fields of a record's stand-in on each target, such as `2I 1f`.

        A target is left out if the record cannot be passed there. A record that is never
        passed by value has none.
        """
        if id(record) not in self._by_value:
            return {}
        found = {target: self._records.of(record, target) for target in targets}
        return {target: runs for target, runs in found.items() if isinstance(runs, str)}

    def _note(self, type_: Type) -> bool:
        """Whether ctypes may pass a type wrongly. If it is a record, note that it goes by value."""
        is_awkward = False
        for target in self._package.api.targets:
            behind = self._index.underlying(type_, target)
            item = self._index.item_behind(behind, target)
            if type(item) is Record:
                self._by_value.add(id(item))
            is_awkward |= (
                type(item) is Record or type(behind) is Vector or behind in _ODD
            )
        return is_awkward

    def _check(self, routine: Routine, convention: str, target: Target) -> None:
        foreign = _check_convention(routine, convention, target)
        if self._index.underlying(routine.returns, target) == VA_LIST:
            raise Unpassable("ctypes cannot return a va_list")
        for type_ in _types(routine):
            behind = self._index.underlying(type_, target)
            if isinstance(behind, Vector) or str(behind) in _UNPASSABLE:
                raise Unpassable(f"ctypes cannot pass {behind} by value")
            if target.layout == "mingw" and str(behind) == "longdouble":
                raise Unpassable("ctypes cannot pass MinGW's long double")
            if foreign and str(behind) == "longdouble":
                raise Unpassable("libffi cannot pass longdouble in this convention")
            if isinstance(record := self._index.item_behind(behind, target), Record):
                found = self._records.of(record, target)
                if isinstance(found, Unpassable):
                    raise Unpassable(
                        f"libffi cannot pass {record.name} by value: {found}"
                    )
        # The call to a thunk is a System V call too.
        if target.classifier == "sysv64":
            self._check_last_register(routine, target, foreign)
        if target.classifier == "aapcs64_apple":
            self._check_packed_stack(routine, target)

    def _check_packed_stack(self, routine: Routine, target: Target) -> None:
        """Refuse a small record on Apple's stack: C pads it to whole words, and libffi does not."""
        taken = int(not isinstance(routine, Function | Callback))
        for param in routine.params:
            behind = self._index.underlying(param.type, target)
            record = self._index.item_behind(behind, target)
            if not isinstance(record, Record):
                taken += 2 if behind == GUID else str(behind) not in FLOATS
            elif not self._package.by_value.of(record, target).scalars:
                size = self._package.layouts.record(record, target).size
                taken += 2 if 8 < size <= 16 else 1
                if taken > _ARM_REGISTERS and size < 16 and size != 8:
                    raise Unpassable(f"libffi misplaces {param.type} on the stack")

    def _check_last_register(
        self, routine: Routine, target: Target, foreign: bool
    ) -> None:
        """Refuse a record of an integer and a float that takes the last integer register.

        Some releases of libffi 3.4 let that record overwrite the first float argument.
        """
        words_of = self._package.by_value.words_of
        is_method = not isinstance(routine, Function | Callback)
        result = self._index.item_behind(routine.returns, target)
        has_room = isinstance(result, Record) and not words_of(routine.returns, target)
        if foreign and is_method:
            has_room = returns_struct(routine, self._index)
        wanted = [words_of(param.type, target) for param in routine.params]
        taken = registers_taken(wanted, has_room + is_method)
        for param, words, (integers, floats) in zip(
            routine.params, wanted, taken, strict=True
        ):
            is_last = integers == INTEGER_REGISTERS - 1
            if words == INTEGER + FLOAT and is_last and 0 < floats < FLOAT_REGISTERS:
                raise Unpassable(f"libffi misplaces {param.type} among the registers")


def runtime_convention(routine: Function | Callback) -> str:
    """The convention to tell the runtime, or an empty string if ctypes can use C's own.

    A variadic function always has C's convention.
    """
    is_own = routine.convention in ("microsoft", "system") and not routine.variadic
    return routine.convention if is_own else ""


def _types(routine: Routine) -> list[Type]:
    return [param.type for param in routine.params] + [routine.returns]


def _check_convention(routine: Routine, convention: str, target: Target) -> bool:
    """Refuse a convention that ctypes lacks. Returns whether the call needs a thunk."""
    foreign = convention == "microsoft" and not target.windows
    # libffi has Microsoft's convention beside System V's on x86-64.
    has_thunk = foreign and target.classifier == "sysv64"
    if convention in target.other_conventions and not has_thunk:
        raise Unpassable(f"ctypes has no {convention} convention")
    if foreign and getattr(routine, "variadic", False):
        raise Unpassable("ctypes cannot make variadic calls in this convention")
    return foreign
