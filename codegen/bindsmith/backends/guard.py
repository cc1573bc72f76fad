"""Decides which targets a package accepts, and the error that it gives on any other."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from bindsmith.backends.conditions import Platform, exact_platforms
from bindsmith.backends.package import Package
from bindsmith.model.items import Callback, Function, Record
from bindsmith.model.targets import TARGETS, Target, Targets, sibling_of
from bindsmith.model.types import PRIMITIVES


class Guard(Struct, frozen=True):
    """The targets that a package was made for."""

    targets: Targets
    #: The systems on which any toolchain will do, since all lay this API out alike.
    any_libc: frozenset[str]
    #: Whether the package is wrong on other targets even if the language computes the layouts.
    is_needed: bool
    message: str

    @property
    def platforms(self) -> list[Platform]:
        return exact_platforms(self.targets, self.any_libc)


def guard_of(package: Package, targets: Targets | None = None) -> Guard:
    """The package's guard. Pass `targets` if the language supports only some of the API's."""
    api = package.api
    targets = api.targets if targets is None else targets
    # A HAT file's targets only say where its library was built. Its types are portable.
    is_needed = (
        (package.whole.targets != TARGETS and not api.hat)
        or api.is_from_headers
        or _has_variants(package)
    )
    return Guard(targets, _any_libc(package), is_needed, _message(package, targets))


def has_other_conventions(package: Package) -> bool:
    """Whether any call uses a calling convention whose spelling depends on the target."""
    if package.api.com == "microsoft" and package.has_interfaces:
        return True
    routines: Iterable[Function | Callback] = chain(
        package.of_kind(Function), package.of_kind(Callback)
    )
    return any(routine.convention not in ("c", "system") for routine in routines)


def _has_variants(package: Package) -> bool:
    """Whether any item has different definitions on different targets.

    An item that is merely missing on some target does not count.
    """
    items = (package.model.described or package).api.items
    partial = (item for item in items if item.targets is not TARGETS)
    counts = Counter((item.module, item.name, item.kind) for item in partial)
    return any(count > 1 for count in counts.values())


def _any_libc(package: Package) -> frozenset[str]:
    """The systems on which the package also works with the other toolchain.

    For example, MinGW's programs call MSVC's libraries, and the other way round.
    """
    targets = package.api.targets
    siblings = {target: other for target in targets if (other := sibling_of(target))}
    if not siblings or any(other in targets for other in siblings.values()):
        return frozenset()
    if PRIMITIVES["longdouble"] in package.primitives:
        return frozenset()
    if all(_lays_out_alike(package, *pair) for pair in siblings.items()):
        return frozenset(target.system for target in siblings)
    return frozenset()


def _lays_out_alike(package: Package, target: Target, sibling: Target) -> bool:
    layouts = package.layouts
    return all(
        layouts.is_ordinary(record, (target,))
        or (
            layouts.record(record, target).figures
            == layouts.record_by_rules(record, target, sibling.layout).figures
            and not layouts.differs_in_gcc(record, target, sibling.layout)
        )
        for record in package.of_kind(Record)
        if target in record.targets
    )


def _message(package: Package, targets: Targets) -> str:
    name = package.api.name
    triples = ", ".join(target.triple for target in targets) or "no target"
    if targets == package.api.targets and package.whole.targets == TARGETS:
        triples = "the targets that Bindsmith knows"
    return (
        f"{name} was generated for {triples}, and would be wrong on this target."
        " Regenerate it with `bindsmith generate --target TRIPLE`, with a --target for each one."
    )
