"""The view of a compiled call on one target."""

from itertools import combinations

from bindsmith.backends.python import views as wrapper
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.extension.arguments import (
    Arguments,
    outputs_of,
    variable_of,
)
from bindsmith.backends.python.extension.bodies import Bodies
from bindsmith.backends.python.extension.c_types import CTypes
from bindsmith.backends.python.extension.cache import Cache
from bindsmith.backends.python.extension.views import (
    Argument,
    CType,
    Entry,
    Given,
    Lookup,
    NotCompiled,
    Prototype,
    Test,
)
from bindsmith.model.items import Function, Method
from bindsmith.model.targets import Target, Targets
from bindsmith.passes.calls import failures
from bindsmith.passes.objects.lending import lending_of
from bindsmith.passes.tables import ends_table, takes_child

_ALWAYS = Test("always")


class Entries:
    """Makes one call's entry for each target. For a method, `interface` is its class."""

    def __init__(
        self,
        routine: Function | Method,
        call: wrapper.Call,
        interface: str,
        targets: Targets,
        c_types: CTypes,
        context: Context,
    ) -> None:
        self._routine, self._call = routine, call
        self._c_types, self._context = c_types, context
        package = context.package
        self._plan = package.plan_of(routine, targets, context.shared.passing.can_call)
        lent = (
            () if package.raw else lending_of(routine, self._plan, context.index).lent
        )
        self._guarded = frozenset(lent)
        self.cache = Cache()
        if interface:
            self.cache.of("class", interface)

    def on(self, target: Target, prototype: Prototype) -> Entry:
        call, routine, cache = self._call, self._routine, self.cache
        self._require_covered(prototype)
        maker = Arguments(
            call, self._plan, self._guarded, target, cache, self._c_types, self._context
        )
        arguments = tuple(map(maker.view, range(len(call.arguments))))
        reads_result = any(a.told == "result" or a.incomplete for a in arguments)
        if reads_result and not prototype.returns.is_integer:
            raise NotCompiled(f"it asks twice, and returns a {prototype.returns.name}")
        macro = None
        if type(routine) is Function and routine.body is not None:
            if call.asked:
                raise NotCompiled("it is a macro that asks twice")
            macro = Bodies(routine, target, cache, self._c_types, self._context)
        results = self._results(prototype.returns, arguments)
        last_error = type(routine) is Function and routine.last_error
        return Entry(
            prototype=prototype,
            count=len(call.parameters),
            arguments=arguments,
            lengths=tuple(
                (maker.positions[each.name], cache.of("lengths", each.record))
                for each in call.lengths
            ),
            apart=self._apart(),
            vtable_slot=call.slot,
            table=self._lookup(),
            bodies=tuple(macro.bodies) if macro else (),
            followed=tuple(
                arguments[position]
                for position in sorted(
                    macro.followed if macro and macro.has_effects else ()
                )
            ),
            is_pure=bool(macro and not macro.has_effects),
            keep_gil=call.keep_gil,
            last_error=(
                "cleared"
                if call.failure.kind == "last_error"
                else "kept" if last_error else ""
            ),
            finish_if=(
                _ALWAYS if results is None else self._test(prototype.returns, target)
            ),
            handed=self._handed(prototype.returns, arguments),
            results=results or (),
        )

    def _lookup(self) -> Lookup | None:
        routine, index = self._routine, self._context.index
        if not (type(routine) is Function and routine.loader):
            return None
        if ends_table(routine, index):
            raise NotCompiled("it unloads a table")
        cached = self.cache.of("table", self._call.native)
        return Lookup(cached, takes_child(routine, index))

    def _require_covered(self, prototype: Prototype) -> None:
        call, outputs = self._call, outputs_of(self._call)
        has_hidden = any(
            not (a.takes or type(a) is wrapper.Result) for a in call.arguments
        )
        reasons = {
            "it is variadic": call.variadic,
            "it is deprecated": call.deprecated is not None,
            "a handle keeps its arguments": call.retained,
            "it reads the size of a mapping from a struct": any(
                "." in str(param.mapped) for param in self._routine.params
            ),
            "it starts or ends a handle's mapping": call.unmappings
            or any(param.mapped_from for param in self._routine.params),
            "it takes a list of arrays": call.inner_lengths,
            "it never returns": call.never_returns,
            "it needs CPU extensions": call.cpu_flags,
            "its result may point into an argument": any(o.lenders for o in outputs),
            "it gives a buffer of the library's": has_hidden
            and any(o.items for o in outputs),
            f"it returns a {prototype.returns.name}": prototype.returns.kind == "other",
        }
        for reason, holds in reasons.items():
            if holds:
                raise NotCompiled(reason)

    def _apart(self) -> tuple[tuple[str, str], ...]:
        if not (overlap := self._call.overlap):
            return ()
        pairs = combinations([*overlap.written, *overlap.read], 2)
        return tuple(
            (variable_of(one), variable_of(other))
            for one, other in pairs
            if one in overlap.written
        )

    def _results(
        self, returns: CType, arguments: tuple[Argument, ...]
    ) -> tuple[Given, ...] | None:
        """The results of a successful call, or None if they need Python code to convert them."""
        call, given = self._call, []
        if call.returned:
            given.append(self._given(call.returned, "result", returns))
        for view, argument in zip(call.arguments, arguments, strict=True):
            if argument.role == "new_record":
                given.append(Given("object", argument.variable, argument.type))
            elif type(view) is wrapper.Result and not view.undefined:
                given.append(self._given(view.output, argument.variable, argument.type))
            elif type(view) is wrapper.Length and view.gives:
                given.append(Given("plain", f"room_{argument.variable}", argument.type))
            elif type(view) is wrapper.Filled and not view.may_be_absent:
                given.append(
                    Given("elements", argument.variable, argument.type, argument.cached)
                )
            elif view.gives:
                return None
        made = tuple(each for each in given if each)
        return None if call.copies or len(made) < len(given) else made

    def _given(
        self, output: wrapper.Output, variable: str, type_: CType
    ) -> Given | None:
        if output.owner:
            return None
        if output.kind == "plain":
            return self._plain(variable, type_)
        if output.kind == "named" and (type_.is_integer or type_.kind == "address"):
            return Given("named", variable, type_, self.cache.of("class", output.ctype))
        if output.kind == "text":
            return Given(
                "text", variable, type_, self.cache.of("pointer", output.ctype)
            )
        return None

    def _plain(self, variable: str, type_: CType) -> Given:
        is_record = type_.kind == "aggregate"
        cached = self.cache.of("class", self._call.returns) if is_record else -1
        return Given("plain", variable, type_, cached)

    def _handed(
        self, returns: CType, arguments: tuple[Argument, ...]
    ) -> tuple[Given, ...]:
        """The finisher's extra arguments: the return value, and each `out` value."""
        handed = [] if returns.kind == "void" else [self._plain("result", returns)]
        for view, argument in zip(self._call.arguments, arguments, strict=True):
            if argument.role == "new_record":
                handed.append(Given("object", argument.variable, argument.type))
            elif argument.role == "filled":
                handed.append(
                    Given("filling", argument.variable, argument.type, argument.cached)
                )
            elif view.gives:
                prefix = "room_" if argument.role == "length" else ""
                handed.append(Given("bytes", prefix + argument.variable, argument.type))
        return tuple(handed)

    def _test(self, returns: CType, target: Target) -> Test | None:
        """The test for whether a call may have failed, or None if it cannot fail.

        The finisher tests the return value again, so a false alarm only costs time.
        """
        failure = self._plan.failure
        if type(failure) is failures.Infallible:
            return None
        if not (returns.is_integer or returns.kind in ("bool", "address")):
            return _ALWAYS
        is_signed = returns.kind in ("signed", "pattern")
        if type(failure) is failures.LastError:
            return Test("among", failure.values)
        if type(failure) is not failures.Status or failure.test == "negative":
            return Test("negative") if is_signed else _ALWAYS
        if failure.test == "zero":
            return Test("among", (0,))
        if not (predicate := failure.predicate):
            return Test("not_among", failure.success)
        if predicate.body is not None or predicate.variadic:
            return _ALWAYS
        prototype = self._c_types.prototype(predicate, predicate.convention, target)
        if not all(
            t.is_integer or t.kind == "bool" for t in (returns, *prototype.params)
        ):
            return _ALWAYS
        cached = self.cache.of("function", self._context.types.native(predicate))
        return Test("predicate", cached=cached, prototype=prototype)
