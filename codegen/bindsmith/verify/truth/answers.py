"""The C compiler's side of every check, for one target."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from bindsmith.model.diagnostics import failure
from bindsmith.model.items import Constant
from bindsmith.model.types import GUID, Pointer, element_of
from bindsmith.verify import c_probe, tools
from bindsmith.verify.calls import calls_of
from bindsmith.verify.facts import Fact, facts_of
from bindsmith.verify.observations import Observations
from bindsmith.verify.samples import Sampler
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.callee import Callee, Prototype, build_callee
from bindsmith.verify.truth.headers import Headers
from bindsmith.verify.truth.prototypes import header_prototypes
from bindsmith.verify.truth.spelling import TrueSpelling
from bindsmith.verify.truth.types import TrueTypes


class Truth:
    def __init__(self, subject: Subject, headers: Headers, work: Path) -> None:
        self._subject, self._headers, self._work = subject, headers, work
        self._types = TrueTypes(subject)
        self._spelling = TrueSpelling(subject, self._types)
        self.compiler = headers.compiler(subject.toolchain, work)
        self._declarations = tools.render(
            "truth.h.j2",
            int128_align=subject.target.int128_align,
            includes=headers.includes,
            records=self._types.declarations(),
        )
        self.sampler = Sampler(subject)
        self.facts = dict(enumerate(facts_of(subject)))
        # A COM header only declares its GUIDs, unless it is asked to define them.
        guids = {
            n: f for n, f in self.facts.items() if f.type == GUID and f.form == "image"
        }
        others = {n: f for n, f in self.facts.items() if n not in guids}
        self.observations = self._observe(others)
        if guids:
            self.observations |= self._observe(guids, "-DINITGUID")
        for number, fact in self.facts.items():
            if fact.form == "image" and _holds_text(fact):
                self.observations[number] = "it holds the addresses of texts"
        self.calls = dict(enumerate(calls_of(subject, self.sampler)))

    def _observe(self, facts: dict[int, Fact], *options: str) -> Observations:
        compiler, source = [*self.compiler, *options], self._work / "truth.c"
        with self._blaming_the_input():
            return c_probe.observe(
                self._subject,
                facts,
                self._spelling,
                self._declarations,
                compiler,
                source,
            )

    @contextmanager
    def _blaming_the_input(self) -> Iterator[None]:
        try:
            yield
        except tools.BuildError as error:
            message = f"`{self.compiler[0]}` does not compile the input:"
            raise failure(message + tools.first_errors(error)) from None

    @cached_property
    def callee(self) -> Callee:
        prototypes: dict[int, Prototype | str] = {}
        if self._headers.includes:
            prototypes = header_prototypes(
                self._subject, self._types, self._headers, self.calls
            )
        with self._blaming_the_input():
            return build_callee(
                self._subject,
                self._types,
                self._spelling,
                list(self.calls.values()),
                prototypes,
                self._declarations,
                self.compiler,
                self._work,
            )

    @cached_property
    def slots(self) -> dict[int, int]:
        """The C compiler's vtable slot for each method, by the number of its call."""
        found = {
            (id(fact.item), fact.position): seen["slot"]
            for number, fact in self.facts.items()
            if fact.form == "slot"
            and isinstance(seen := self.observations[number], dict)
        }
        return {
            number: found.get((id(call.item), call.slot), call.slot)
            for number, call in self.calls.items()
            if call.method
        }


def _holds_text(fact: Fact) -> bool:
    return isinstance(fact.item, Constant) and isinstance(
        element_of(fact.type), Pointer
    )
