"""The targets that a Haskell package serves, and how it tests for them."""

from functools import cache

from bindsmith.backends import preprocessor
from bindsmith.backends.conditions import Fact, cases, exact_platforms, tell_apart
from bindsmith.backends.guard import guard_of
from bindsmith.backends.package import File, Package
from bindsmith.model.items import Function
from bindsmith.model.targets import (
    ARCHITECTURES,
    SYSTEMS,
    TARGETS,
    Target,
    Targets,
)


@cache
def served(targets: Targets) -> Targets:
    """The targets that a Haskell package can tell apart.

    GHC's macros do not name the C library, so of the targets that differ only in that, the
    first is kept.
    """
    first: dict[tuple[str, str], Target] = {}
    for target in targets:
        if ARCHITECTURES[target.arch].haskell and SYSTEMS[target.system].haskell:
            first.setdefault((target.arch, target.system), target)
    return tuple(first.values())


@cache
def condition(targets: Targets, among: Targets) -> str:
    """The CPP test that picks `targets` out of `among`. It is empty if they are the same."""
    return preprocessor.spelled(tell_apart(targets, among, ("system", "arch")), _test)


def runtime_context(package: Package) -> dict[str, object]:
    """The guard of the runtime module, and the facts of each target's scalars."""
    targets = served(package.api.targets)
    guard = guard_of(package, targets)
    # Functions alone are right on any target. Other items hold sizes or values for known
    # targets.
    has_numbers = any(type(item) is not Function for item in package.api.items)
    platforms = exact_platforms(targets, frozenset(SYSTEMS))
    tests = [f"({test})" for test in preprocessor.exactly(platforms, _test)]
    rows = targets or served(TARGETS)
    facts = {
        "max_vector_aligns": lambda target: target.max_vector_align,
        "long_doubles": lambda t: (t.long_double.size, t.long_double.align),
        "va_list_words": lambda target: target.va_list.words,
    }
    return {
        "supported": " || ".join(tests) or "0",
        "refusal": guard.message if guard.is_needed or has_numbers else "",
        **{
            name: [(condition(some, rows), fact) for fact, some in cases(rows, key)]
            for name, key in facts.items()
        },
    }


def c_library_guard(package: Package) -> File | None:
    """A C file that stops the build under another C library, where that would matter."""
    api, targets = package.api, served(package.api.targets)
    listed = {api.targets, *(item.targets for item in api.items)}
    twins = [
        (target, other)
        for target in targets
        for other in TARGETS
        if (other.arch, other.system) == (target.arch, target.system)
        and not target.windows
    ]
    if all((a in some) == (b in some) for a, b in twins for some in listed):
        return None
    windows = frozenset(target.system for target in targets if target.windows)
    tests = preprocessor.exactly(exact_platforms(targets, windows), preprocessor.c_test)
    context = {"platforms": tests, "refusal": guard_of(package, targets).message}
    return File("cbits/bindsmith_target.c", "haskell/target.c.j2", context)


def _test(fact: Fact) -> str:
    return f"defined({fact.predicate.haskell})"
