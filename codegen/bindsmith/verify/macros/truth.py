"""The C side of each trial.

It runs the header's own macro, or else the body compiled as C.
"""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bindsmith.model.expressions import (
    Call,
    Cast,
    Expression,
    Member,
    Name,
    rewritten,
    spell_expression,
)
from bindsmith.model.items import Callback, Constant, Function, Opaque
from bindsmith.model.types import PRIMITIVES, VOID, Pointer, Type
from bindsmith.passes.macros import typed as t
from bindsmith.passes.macros.inheritance import edited_keys
from bindsmith.passes.macros.typed import ValueType
from bindsmith.passes.macros.typer import named_values
from bindsmith.passes.macros.yielding import is_inferred
from bindsmith.verify import tools
from bindsmith.verify.calls import symbol_of
from bindsmith.verify.macros.cases import ROOM, ROOMS, Case, Cases, Signature
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.spelling import TrueSpelling
from bindsmith.verify.truth.types import TrueTypes

_TEXT = Pointer(PRIMITIVES["char"], const=True)
#: Overflow wraps, as in the bindings. A trial with other undefined behaviour traps.
_DEFINED = (
    *("-O0", "-fwrapv", "-fsanitize=shift-exponent,integer-divide-by-zero"),
    "-fsanitize-undefined-trap-on-error",
)


def driver_line(name: str, case: Case, call: str, types: Sequence[str]) -> str:
    """A C function that gives the trial's arguments to `call`, and keeps its result."""
    arguments = (f"BINDSMITH_ARGUMENT({n}, {own})" for n, own in enumerate(types))
    made = call.format(", ".join(arguments))
    return (
        f"BINDSMITH_TRIAL({name}) {{ BINDSMITH_KEEP_{_sort(case.returns)}({made}); }}"
    )


def _sort(type_: ValueType) -> str:
    if type_.is_address:
        return "ADDRESS"
    return "INTEGER" if type_.is_integer else type_.kind.upper()


def _c_scalar(type_: ValueType) -> str:
    if type_.kind == "integer":
        return f"__{'' if type_.is_signed else 'U'}INT{type_.bits}_TYPE__"
    if type_.kind == "float":
        return "float" if type_.bits == 32 else "double"
    return {"void": "void", "bool": "bindsmith_bool"}.get(
        type_.kind, "const volatile void *"
    )


class MacroTruth:
    """The compiled C side of the trials.

    `objects` has the spies and the trials. `refused` says why some did not compile.
    """

    def __init__(
        self,
        subject: Subject,
        cases: Cases,
        includes: str,
        compiler: Sequence[str],
        work: Path,
    ) -> None:
        self._subject, self._cases = subject, cases
        self._types = TrueTypes(subject)
        self._spelling = TrueSpelling(subject, self._types)
        self._values = named_values(subject.items)
        self._spies = {symbol: number for number, symbol in enumerate(cases.spies)}
        self.objects = [work / "spies.o", work / "macros.o"]
        spies = [self._spy(symbol, spy) for symbol, spy in cases.spies.items()]
        text = tools.render("macros/spies.c.j2", spies=spies, room=ROOM, rooms=ROOMS)
        (source := work / "spies.c").write_text(text, "utf-8")
        options = [*tools.SHARED, "-c", str(source), "-o", str(self.objects[0])]
        tools.run([*subject.toolchain.compiler, *options])

        head = tools.render(
            "truth.h.j2",
            int128_align=subject.target.int128_align,
            includes=includes,
            records=self._types.declarations(),
        )
        declared = [self._declared(symbol, spy) for symbol, spy in cases.spies.items()]

        def wrap(lines: list[str]) -> str:
            return tools.render("macros/trials.c.j2", head=head, lines=declared + lines)

        lines = {n: self._trials(n, case) for n, case in enumerate(cases.cases)}
        source = work / "macros.c"
        options = [
            *_DEFINED,
            *tools.SHARED,
            "-c",
            str(source),
            "-o",
            str(self.objects[1]),
        ]
        self.refused = tools.compile_lines(source, lines, wrap, [*compiler, *options])

    def _head(self, symbol: str, spy: Signature) -> str:
        params = [f"{_c_scalar(own)} bindsmith_{n}" for n, own in enumerate(spy.params)]
        listed = ", ".join(params + ["..."] * spy.function.variadic) or "void"
        return f"{_c_scalar(spy.returns)} bindsmith_spy_{self._spies[symbol]}({listed})"

    def _spy(self, symbol: str, spy: Signature) -> str:
        number, texts = self._spies[symbol], self._cases.texts[symbol]
        steps = [f"BINDSMITH_CALLED({number})"]
        steps += [
            f"BINDSMITH_NOTE_{'TEXT' if n in texts else _sort(own)}(bindsmith_{n})"
            for n, own in enumerate(spy.params)
        ]
        steps.append(f"BINDSMITH_ANSWER_{_sort(spy.returns)}({number})")
        head = self._head(symbol, spy)
        return f'BINDSMITH_VISIBLE {head} __asm__("{symbol}"); {head} {{ {"; ".join(steps)}; }}'

    def _declared(self, symbol: str, spy: Signature) -> str:
        """Declare a spy.

        If it replaces an inline function, redirect the header's macros to it.
        """
        text = f'{self._head(symbol, spy)} __asm__("{symbol}");'
        if spy.function.inline and (name := spy.function.c_spelling):
            number = self._spies[symbol]
            text += f"\ntypedef __typeof__({name}) bindsmith_inline_{number};"
            text += f"\n#undef {name}\n#define {name} "
            text += f"((bindsmith_inline_{number} *)(void *)bindsmith_spy_{number})"
        return text

    def _trials(self, number: int, case: Case) -> list[str]:
        """The candidate C lines for a macro's trial, to be tried in order."""
        function = case.function
        types = [self._c_type(param.type) for param in function.params]
        name, returns = f"bindsmith_true_{number}", self._c_type(function.returns)
        lines = []
        if function.c_spelling:
            # An inferred result is not cast, so that a type that is too narrow is detected.
            is_own = is_inferred(function) and "returns" not in edited_keys(function)
            cast = "" if is_own or case.returns.kind == "void" else f"({returns})"
            lines = [
                driver_line(name, case, f"{cast}{function.c_spelling}({{}})", types)
            ]
            # A macro may require a string literal, which a trial cannot pass. The body
            # is the fallback.
            if _TEXT not in (own.behind for own in case.params):
                return lines
        model, target = self._subject.package.model, self._subject.target
        called = [f for f in model.callees_of(function, target) if f.body is not None]
        bodies = [self._definition(f"{name}_", each) for each in (*called, function)]
        call = f"{name}_{function.name}({{}})"
        return [*lines, " ".join([*bodies, driver_line(name, case, call, types)])]

    def _definition(self, prefix: str, function: Function) -> str:
        assert function.body is not None
        subject, own = self._subject, [param.name for param in function.params]
        nodes = list(self._cases.nodes(function))
        callees = {n.function.name: n.function for n in nodes if type(n) is t.Invoke}
        members = {
            node.field.name: self._types.member(node.record, (node.field,))
            for node in nodes
            if type(node) is t.Load and node.record and node.field
        }

        def in_c(part: Expression) -> Expression:
            match part:
                case Name(name):
                    return Name(
                        f"bindsmith_{name}" if name in own else self._value(name)
                    )
                case Call(name) if callees[name].body is not None:
                    return replace(part, function=prefix + name)
                case Call(name):
                    spy = self._spies[symbol_of(subject, callees[name])]
                    made = replace(part, function=f"bindsmith_spy_{spy}")
                    return Cast(callees[name].returns, made)
                case Member(pointer, field):
                    return Member(pointer, members[field])
            return part

        body = Cast(function.returns, rewritten(function.body, in_c))
        params = (f"{self._c_type(p.type)} bindsmith_{p.name}" for p in function.params)
        head = f"{prefix}{function.name}({', '.join(params) or 'void'})"
        text = spell_expression(body, self._c_type)
        return f"static {self._c_type(function.returns)} {head} {{ return {text}; }}"

    def _value(self, name: str) -> str:
        item, member = self._values[name][0]
        if type(item) is Constant:
            return f"({self._spelling.literal(item.type, item.value)})"
        assert member
        is_int = -(2**31) <= member.value < 2**31
        text = self._spelling.literal(item.type, member.value)
        return f"((int){text})" if is_int else text

    def _c_type(self, type_: Type) -> str:
        """Spell a type in C. Unlike in `TrueTypes`, a pointer keeps its target type."""
        behind = self._subject.index.underlying(type_)
        item = self._subject.index.item_behind(behind)
        if type(behind) is Pointer:
            return (
                f"__typeof__({'const ' * behind.const}{self._c_type(behind.target)} *)"
            )
        if isinstance(item, Callback) and item.c_spelling:
            return f"BINDSMITH_CALLBACK({item.c_spelling})"
        if isinstance(item, Opaque) or behind == VOID:
            return (item and item.c_spelling) or "void"
        return self._types.spell(type_)
