"""Preprocessor conditions for sets of targets."""

from functools import cache

from msgspec import Struct

from bindsmith.backends.conditions import Fact, tell_apart
from bindsmith.backends.guard import Guard
from bindsmith.backends.preprocessor import exactly, spelled
from bindsmith.model.targets import (
    ARCHITECTURES,
    C_LIBRARIES,
    POINTER_SIZES,
    SYSTEMS,
    TARGETS,
    Targets,
)


class TargetsView(Struct, frozen=True):
    #: The compiler's own test for each macro that conditions use.
    macros: dict[str, str]
    #: The macro that says whether the package was made for the compiler's target.
    known: str
    #: The test for each of the package's targets. That macro is true if any of these is.
    platforms: list[str]
    #: The `#error` for any other target. It is empty if the package is right there too.
    refusal: str
    #: The conditions under which each convention differs from C's own.
    has_ms_abi: str
    has_sysv_abi: str
    has_stdcall: str
    has_vectorcall: str


@cache
def condition(targets: Targets, among: Targets = TARGETS) -> str:
    """A condition that is true on `targets`, and false on the rest of `among`.

    It is empty if there is no rest.
    """
    return spelled(tell_apart(targets, among), _macro)


def known_macro(name: str) -> str:
    return f"BINDSMITH_KNOWN_{name}"


@cache
def known_condition(name: str, targets: Targets, among: Targets) -> str:
    """Like `condition`, but also false on a target that the package was not generated for."""
    own = condition(targets, among)
    own = f"({own})" if "||" in own and not own.startswith("!(") else own
    return " && ".join(filter(None, (known_macro(name), own)))


def targets_view(name: str, guard: Guard) -> TargetsView:
    facts = [
        *(Fact("arch", arch) for arch in ARCHITECTURES),
        *(Fact("system", system) for system in SYSTEMS),
        *(Fact("libc", libc) for libc in C_LIBRARIES),
        *(Fact("pointer_size", size) for size in POINTER_SIZES),
    ]
    return TargetsView(
        {_macro(fact): fact.predicate.c for fact in facts},
        known_macro(name),
        exactly(guard.platforms, _macro),
        guard.message if guard.is_needed else "",
        f"{_on_arches_with('sysv')} && !BINDSMITH_WINDOWS",
        f"{_on_arches_with('sysv')} && BINDSMITH_WINDOWS",
        _on_arches_with("fastcall"),
        _on_arches_with("vectorcall"),
    )


def _on_arches_with(convention: str) -> str:
    """The test for the architectures that have a calling convention, on any system."""
    arches = (t.arch for t in TARGETS if convention in t.other_conventions)
    macros = [_macro(Fact("arch", arch)) for arch in dict.fromkeys(arches)]
    return f"({' || '.join(macros)})" if macros[1:] else macros[0]


def _macro(fact: Fact) -> str:
    if isinstance(fact.value, int):
        return f"BINDSMITH_{8 * fact.value}_BIT"
    return f"BINDSMITH_{fact.value.upper()}"
