"""The platforms that generated code can be compiled for."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal, TypeVar

from msgspec import Struct

K = TypeVar("K", bound=Hashable)

Arch = Literal["x86_64", "i686", "aarch64"]
System = Literal["linux", "windows"]


class Target(Struct, frozen=True, gc=False, cache_hash=True):
    """Windows follows Microsoft's layout rules, and Linux those of System V."""

    arch: Arch
    system: System

    @property
    def name(self) -> str:
        return f"{self.arch}-{self.system}"

    @property
    def windows(self) -> bool:
        return self.system == "windows"

    @property
    def pointer_size(self) -> int:
        return 4 if self.arch == "i686" else 8

    @property
    def triple(self) -> str:
        """As clang and rustc spell it."""
        rest = "pc-windows-msvc" if self.windows else "unknown-linux-gnu"
        return f"{self.arch}-{rest}"


ARCHES: tuple[Arch, ...] = ("x86_64", "i686", "aarch64")
SYSTEMS: tuple[System, ...] = ("linux", "windows")
TARGETS = tuple(Target(arch, system) for system in SYSTEMS for arch in ARCHES)

#: Always in the order of `TARGETS`, so equal sets compare equal.
Targets = tuple[Target, ...]

#: The words by which metadata names a set of targets, widest first.
SELECTORS: dict[str, Targets] = {
    **{s: tuple(t for t in TARGETS if t.system == s) for s in SYSTEMS},
    **{a: tuple(t for t in TARGETS if t.arch == a) for a in ARCHES},
    **{t.name: (t,) for t in TARGETS},
}

_ARCH_SPELLINGS: dict[str, Arch] = {
    "x86_64": "x86_64",
    "amd64": "x86_64",
    "i686": "i686",
    "i586": "i686",
    "i386": "i686",
    "x86": "i686",
    "aarch64": "aarch64",
    "arm64": "aarch64",
}


def parse_triple(triple: str) -> Target | None:
    arch, *rest = triple.lower().split("-")
    if arch not in _ARCH_SPELLINGS or "gnux32" in rest:
        return None
    if "windows" in rest or "mingw32" in rest:
        return Target(_ARCH_SPELLINGS[arch], "windows")
    return Target(_ARCH_SPELLINGS[arch], "linux") if "linux" in rest else None


def fewest_selectors(targets: Targets, among: Targets = TARGETS) -> list[str]:
    """Keys of `SELECTORS` that, of `among`, pick exactly `targets`."""
    chosen = []
    uncovered = set(targets).intersection(among)
    for word, members in SELECTORS.items():
        picked = set(members).intersection(among)
        if picked & uncovered and picked.issubset(targets):
            chosen.append(word)
            uncovered -= picked
    return chosen


def said_of(message: str, targets: Iterable[Target], among: Targets = TARGETS) -> str:
    """`message`, for what holds on these targets alone."""
    return f"on {', '.join(fewest_selectors(tuple(targets), among))}, {message}"


def group_targets(targets: Targets, key: Callable[[Target], K]) -> dict[K, Targets]:
    """The targets on which `key` gives each of its answers."""
    groups: dict[K, Targets] = {}
    for target in targets:
        answer = key(target)
        groups[answer] = (*groups.get(answer, ()), target)
    # The very same tuple lets callers see at once that nothing differs.
    return dict.fromkeys(groups, targets) if len(groups) == 1 else groups
