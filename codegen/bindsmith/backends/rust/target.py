"""The view of the runtime files that depend on the target."""

from collections.abc import Iterable

from msgspec import Struct

from bindsmith.backends.conditions import exact_platforms
from bindsmith.backends.guard import guard_of, has_other_conventions
from bindsmith.backends.rust.abi import abi_name
from bindsmith.backends.rust.conditions import alternatives, exactly
from bindsmith.backends.rust.crate import Crate
from bindsmith.model.targets import Target

#: The pieces of the runtime that depend on a target's sizes, alignments or signs.
_FROM_THE_TABLE = frozenset(("long_double", "va_list", "vector", "wchar"))
_VECTOR_SIZES = [1 << power for power in range(11)]


class TargetView(Struct, frozen=True, kw_only=True):
    """The facts that vary by target. Each list holds pairs of a `cfg` predicate and a value."""

    #: The predicate for a target that the crate was not made for.
    unknown: str
    #: The compile error for such a target. Empty if the crate is correct on any target.
    refusal: str
    #: The predicate for the targets where its calls need a newer rustc. Empty if none do.
    needs_new_abi: str
    long_doubles: list[tuple[str, str]]
    va_list_words: list[tuple[str, int]]
    wchars: list[tuple[str, str]]
    #: Each size of a vector, with its alignment.
    vectors: list[tuple[str, tuple[str, ...]]]
    microsoft_abis: list[tuple[str, str]]


def target_view(crate: Crate, pieces: Iterable[str]) -> TargetView:
    """`pieces` names the pieces of the runtime that the crate uses."""
    guard, targets = guard_of(crate.package), crate.package.api.targets
    is_computed = crate.shapes.are_computed or not _FROM_THE_TABLE.isdisjoint(pieces)
    is_limited = guard.is_needed or is_computed or has_other_conventions(crate.package)
    return TargetView(
        unknown=f"not({exactly(guard.platforms)})",
        refusal=guard.message if is_limited else "",
        needs_new_abi=_needs_new_abi(crate),
        long_doubles=alternatives(targets, _long_double),
        va_list_words=alternatives(targets, lambda target: target.va_list.words),
        wchars=alternatives(targets, _wchar),
        vectors=alternatives(targets, _vectors),
        microsoft_abis=alternatives(targets, lambda t: abi_name("microsoft", False, t)),
    )


def _needs_new_abi(crate: Crate) -> str:
    targets = crate.package.api.targets
    some = tuple(
        t for t in targets if t.has_old_rust_abi and crate.abi.passes_records(t)
    )
    return exactly(exact_platforms(some, frozenset())) if some else ""


def _long_double(target: Target) -> str:
    size, align = target.long_double.size, target.long_double.align
    return "f64" if size == 8 else f"[u{8 * align}; {size // align}]"


def _wchar(target: Target) -> str:
    return f"{'i' if target.wchar_is_signed else 'u'}{8 * target.wchar_size}"


def _vectors(target: Target) -> tuple[str, ...]:
    most = target.max_vector_align
    return tuple(f"{size} {min(size, most or size)}" for size in _VECTOR_SIZES)
