"""The macros that can be tried, and the arguments that each is tried with."""

import random
import re
from collections.abc import Iterator

from msgspec import Struct

from bindsmith.model.items import Function, Record
from bindsmith.model.types import Pointer
from bindsmith.passes.macros import typed as t
from bindsmith.passes.macros.typed import ValueType, nodes_of
from bindsmith.passes.macros.typer import Mistyped, Symbols, Typer
from bindsmith.verify.calls import symbol_of
from bindsmith.verify.subject import Subject

#: Each pointer argument points into a block of memory of its own, called a room. These
#: are the size of a room in bytes, and the number of rooms.
ROOM, ROOMS = 4096, 40
_TRIALS = 24
_EDGES = (-1, -2, 127, 128, 255, 256, 2**15, 2**31 - 1, 2**31, 2**32, 2**63 - 1, 2**63)
#: Compiled code calls these by itself, so no spy can stand in for them.
_NO_SPY = re.compile(r"mem(cpy|move|set|cmp)|bcmp|.*[^\w.$].*", re.ASCII)


class Signature(Struct, frozen=True):
    function: Function
    params: tuple[ValueType, ...]
    returns: ValueType


class Case(Signature, frozen=True):
    #: Whether C fixes the order of its calls.
    is_ordered: bool


class Cases:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._model = subject, subject.package.model
        symbols = Symbols((), subject.index, subject.layouts)
        self.typer = Typer(symbols, Function(name=""), subject.target)
        self.cases: list[Case] = []
        #: For each function that cannot be tried, the reason.
        self.untried: dict[str, str] = {}
        #: The signature of each spy, by symbol.
        self.spies: dict[str, Signature] = {}
        #: By symbol, the positions of the arguments that may be string literals.
        self.texts: dict[str, set[int]] = {}
        for item in subject.items:
            if type(item) is Function and item.body is not None:
                self._add(item)

    def nodes(self, function: Function) -> Iterator[t.Value]:
        """Yield the nodes of a function's body, and of the bodies that it calls."""
        target = self._subject.target
        for each in (function, *self._model.callees_of(function, target)):
            yield from nodes_of(self._model.body_of(each, target)) if each.body else ()

    def signature(self, function: Function) -> Signature:
        params = tuple(self.typer.value_type(param.type) for param in function.params)
        return Signature(function, params, self.typer.value_type(function.returns))

    def _add(self, function: Function) -> None:
        nodes, own = list(self.nodes(function)), self.signature(function)
        calls = [n for n in nodes if type(n) is t.Invoke and n.function.body is None]
        if reason := self._obstacle(own, nodes, [call.function for call in calls]):
            self.untried[function.name] = reason
            return
        for call in calls:
            symbol = symbol_of(self._subject, call.function)
            self.spies[symbol] = self.signature(call.function)
            positions = (n for n, each in enumerate(call.arguments) if has_text(each))
            self.texts.setdefault(symbol, set()).update(positions)
        is_ordered = not any(map(_leaves_order_open, nodes))
        self.cases.append(Case(function, own.params, own.returns, is_ordered))

    def _obstacle(
        self, own: Signature, nodes: list[t.Value], callees: list[Function]
    ) -> str:
        if any(
            type_.kind == "record" for type_ in (*own.params, *(n.type for n in nodes))
        ):
            return "it passes a record by value"
        if len(own.params) >= ROOMS - 1:
            return "it has too many parameters"
        for callee in callees:
            is_usual = callee.convention in ("c", "system") and not callee.noreturn
            if not is_usual or _NO_SPY.fullmatch(symbol_of(self._subject, callee)):
                return f"nothing can stand in for `{callee.name}`"
        return ""

    def trials(self, case: Case) -> list[dict[str, object]]:
        """Generate the inputs of each trial.

        A pointer argument is the number of its room, or -1 for null.
        """
        chance = random.Random(case.function.name)
        return [
            {
                "arguments": [
                    _argument(type_, position, trial, chance)
                    for position, type_ in enumerate(case.params)
                ],
                "answers": [
                    chance.choice((0, _number(trial, chance))) for _ in range(4)
                ],
            }
            for trial in range(_TRIALS)
        ]

    def memory(self, case: Case) -> list[tuple[int, int, int]]:
        """List the fields to fill before a trial, as an offset, a size, and the room
        pointed at or 0.

        The last room holds whatever a field or a spy's result points at.
        """
        fills = []
        for room, type_ in enumerate(case.params):
            pointee = type_.behind.target if type(type_.behind) is Pointer else None
            record = pointee and self._subject.record_behind(pointee)
            if type(record) is not Record:
                fills.append((room * ROOM + ROOM // 2, 4, 0))
                continue
            offsets = self._subject.layouts.record(record, self._subject.target).offsets
            for field, offset in zip(record.fields, offsets, strict=True):
                try:
                    held = self.typer.value_type(field.type)
                except Mistyped:
                    continue
                if held.bits >= 8 and offset < ROOM // 4:
                    place = room * ROOM + ROOM // 2 + offset
                    fills.append((place, held.bits // 8, (ROOMS - 1) * held.is_address))
        return fills


def has_text(value: t.Value) -> bool:
    """Whether a value may be a string literal, whose address differs between languages."""
    match value:
        case t.Convert(_, inner) | t.Then(_, _, inner) | t.Offset(_, inner):
            return has_text(inner)
        case t.Choice(_, _, then, otherwise):
            return has_text(then) or has_text(otherwise)
    return type(value) is t.String


def _leaves_order_open(node: t.Value) -> bool:
    match node:
        case t.Invoke(_, _, operands):
            pass
        case t.Infix(_, operator, left, right) if operator not in ("&&", "||"):
            operands = left, right
        case t.Offset(_, left, right) | t.Store(_, left, right):
            operands = left, right
        case _:
            return False
    return sum(t.Invoke in map(type, nodes_of(each)) for each in operands) > 1


def _number(trial: int, chance: random.Random) -> int:
    """A random number. The first trials get small ones, which suit counts and shifts."""
    if trial < _TRIALS // 3:
        return chance.randrange(9)
    large = chance.choice(_EDGES), chance.getrandbits(64), -chance.randrange(1000)
    return chance.choice((chance.randrange(32), *large))


def _argument(
    type_: ValueType, position: int, trial: int, chance: random.Random
) -> float:
    if type_.is_address:
        return -1 if trial % 6 == 5 and chance.random() < 0.5 else position
    number = _number(trial, chance)
    return (
        (number % 4096 - 2048) / 8 if type_.kind == "float" else type_.wrapped(number)
    )
