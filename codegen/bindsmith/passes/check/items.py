"""The rules for each kind of item."""

from collections.abc import Container, Iterable
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Alias,
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Record,
    Routine,
    Variable,
)
from bindsmith.model.targets import Targets, shared_targets
from bindsmith.model.types import (
    INTEGERS,
    VA_LIST,
    VOID,
    Array,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.model.walk import free_functions
from bindsmith.passes.check.declarators import DeclaratorChecker
from bindsmith.passes.check.ordinals import check_ordinal
from bindsmith.passes.check.results import check_conditions, check_result, says_more
from bindsmith.passes.check.types import Fault, TypeRules
from bindsmith.passes.check.values import fit_address, fit_integer, typed_value
from bindsmith.passes.layout import integer_range

R = TypeVar("R", bound=Routine)

_ENUM_TYPES = set(INTEGERS) - {"i128", "u128"}


class ItemChecker:
    def __init__(
        self, index: Index, broken: Container[str], targets: Targets, log: Log
    ) -> None:
        self._index, self._targets, self._log = index, targets, log
        self._rules = TypeRules(index, broken)
        self._declarators = DeclaratorChecker(self._rules, log)
        self._functions = index.functions.keys()
        self._ranges: dict[tuple[Type, Targets], range] = {}

    def check_all(self, items: Iterable[Item]) -> list[Item]:
        """Log the items' errors, and return the items in normal form."""
        checked: list[Item] = []
        type_, targets, fitting = None, None, range(0)
        for item in items:
            if type(item) is Constant and type(item.value) is int:
                # Neighbouring constants usually have the same type, so its range is reused.
                if item.type is not type_ or item.targets is not targets:
                    type_, targets = item.type, item.targets
                    fitting = self._range(type_, self._targets_of(item))
                if item.value in fitting:
                    checked.append(item)
                    continue
            checked.append(self._check(item))
        return checked

    def _targets_of(self, item: Item) -> Targets:
        return shared_targets(self._targets, item.targets) or item.targets

    def _check(self, item: Item) -> Item:
        targets = self._targets_of(item)
        if type(item) is Constant:
            return self._constant(item, targets)
        for node, name in free_functions(item):
            if name not in self._functions:
                hint = self._log.suggest(
                    name, self._functions, "describe it under `functions`"
                )
                if name == "free":
                    hint = "for C's own, add `free: {params: [block: void*]}` under `functions`"
                self._log.error(node.at("free"), f"unknown function `{name}`", hint)
            elif not self._index.functions_meant(name, item):
                message = f"several other modules define `{name}`, so none is called"
                self._log.warn(node.at("free"), message, "describe it in this one")
        if type(item) is Record:
            self._declarators.check_record(item, targets)
        elif type(item) is Interface:
            return self._interface(item, targets)
        elif type(item) is Function:
            return self._routine(check_ordinal(item, self._log), targets)
        elif isinstance(item, Routine):
            return self._routine(item, targets)
        elif isinstance(item, Enum):
            return self._enum(item, targets)
        elif isinstance(item, Handle):
            self._handle(item, targets)
        elif isinstance(item, Alias | Variable) and self._rules.can_follow(item.type):
            is_array = isinstance(self._index.unalias(item.type), Array)
            sized = isinstance(item, Variable) and not is_array
            self._declarators.require(item, "type", item.type, targets, sized=sized)
        return item

    def _range(self, type_: Type, targets: Targets) -> range:
        """The numbers that fit an integer type on all the targets.

        It is empty for any other type.
        """
        found = self._ranges.get((type_, targets))
        if found is None:
            names = {
                (
                    self._rules.integer_name(type_, target)
                    if self._rules.can_follow(type_)
                    else None
                )
                for target in targets
            }
            found = range(0)
            if len(names) == 1 and (name := names.pop()):
                lows, highs = zip(
                    *(integer_range(name, t) for t in targets), strict=True
                )
                found = range(max(lows), min(highs) + 1)
            self._ranges[type_, targets] = found
        return found

    def _constant(self, constant: Constant, targets: Targets) -> Constant:
        if type(constant.type) is not Primitive and self._rules.can_follow(
            constant.type
        ):
            self._declarators.require(
                constant, "type", constant.type, targets, sized=False
            )
        try:
            value = typed_value(constant.value, constant.type, targets, self._rules)
        except Fault as fault:
            self._log.error(constant.at("value"), fault.message, fault.hint)
            return constant
        return constant if value is constant.value else replace(constant, value=value)

    def _enum(self, enum: Enum, targets: Targets) -> Enum:
        if not self._rules.can_follow(enum.type):
            return enum
        behind = self._index.unalias(enum.type, targets[0])
        if not isinstance(behind, Primitive) or behind.name not in _ENUM_TYPES:
            message = f"an enum cannot be of type `{enum.type}`"
            self._log.error(enum.at("type"), message, "use an integer type such as i32")
            return enum
        fitting = self._range(behind, targets)
        for member in enum.members:
            if member.value in fitting:
                continue
            try:
                fit_integer(member.value, behind.name, targets)
            except Fault as fault:
                self._log.error(member.at("value"), fault.message, fault.hint)
        members = sorted(
            enum.members,
            key=lambda m: (m.value, m.deprecated is not None, len(m.name), m.name),
        )
        return replace(enum, type=behind, members=tuple(members))

    def _handle(self, handle: Handle, targets: Targets) -> None:
        other = handle.usable_as
        if (
            other
            and self._rules.can_follow(other)
            and not isinstance(self._index.item_behind(other), Handle)
        ):
            message = f"`{other}` is not a handle"
            self._log.error(handle.at("usable_as"), message, "name one under `handles`")
        if not self._rules.can_follow(handle.type):
            return
        self._declarators.require(handle, "type", handle.type, targets, sized=False)
        integer = self._rules.integer_name(handle.type, targets[0])
        if not integer and not isinstance(self._index.underlying(handle.type), Pointer):
            message = f"a handle cannot be of type `{handle.type}`"
            self._log.error(handle.at("type"), message, "use an integer or a pointer")
            return
        with self._declarators.reporting(handle, "invalid"):
            for value in handle.invalid:
                if integer:
                    fit_integer(value, integer, targets)
                else:
                    fit_address(value, targets)

    def _interface(self, interface: Interface, targets: Targets) -> Interface:
        base = interface.base
        if (
            base
            and self._rules.can_follow(base)
            and not isinstance(self._index.item_behind(base), Interface)
        ):
            message = f"the base `{base}` is not an interface"
            self._log.error(interface.at("base"), message, "name one, such as IUnknown")
        methods = tuple([self._routine(m, targets) for m in interface.methods])
        return replace(interface, methods=methods)

    def _routine(self, routine: R, targets: Targets) -> R:
        forms = self._rules.forms(targets[0])
        form = forms[routine.returns]
        check_conditions(routine, self._rules, targets, self._log)
        if says_more(routine) and self._rules.can_follow(routine.returns):
            check_result(routine, self._rules, targets, self._log)
        if (
            form == "unusual"
            and routine.returns is not VOID
            and self._rules.can_follow(routine.returns)
        ):
            returns = self._index.unalias(routine.returns, targets[0])
            if isinstance(returns, Array) or returns == VA_LIST:
                message = f"`{routine.returns}` cannot be returned"
                self._log.error(
                    routine.at("returns"), message, "return a pointer or a struct"
                )
            elif returns != VOID:
                self._declarators.require(
                    routine, "returns", routine.returns, targets, sized=True
                )
        if not routine.params and getattr(routine, "variadic", False):
            message = f"`{routine.name}` is variadic and has no parameter"
            self._log.error(
                routine.at("variadic"), message, "C needs one before the `...`"
            )
        params = self._declarators.check_params(routine.params, forms, targets)
        return routine if params is routine.params else replace(routine, params=params)
