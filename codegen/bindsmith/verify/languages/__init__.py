"""For each language, how to ask its bindings for facts, and how to call through them."""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol, TypeVar

from msgspec import Struct

from bindsmith.model.items import Function, Method
from bindsmith.verify.calls import Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.observations import Observations
from bindsmith.verify.rehearsal import Reach
from bindsmith.verify.report import ResultCollector
from bindsmith.verify.running import Drivers
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.callee import Callee
from bindsmith.verify.wrappers.contracts import Contract

T = TypeVar("T")
R = TypeVar("R")


class Workspace(Struct, frozen=True):
    subject: Subject
    #: The language's folder of bindings, and those of the packages that they use.
    bindings: Path
    used: dict[str, Path]
    #: An empty folder to build in.
    work: Path
    collector: ResultCollector
    reach: Reach


class OutOfReach(Exception):
    """A language's bindings cannot be checked for this target. The message says why."""


class WrapperDriver(Protocol):
    """Calls a language's wrappers, using only what its manual documents."""

    #: A slice may also be a list or a string, which the wrapper copies.
    has_lists: bool
    #: Whether the language's arrays have a shape and strides.
    has_shapes: bool

    def can_free(self, function: Function) -> bool:
        """Whether a wrapper can give a result to this destructor."""

    def has_wrapper(self, routine: Function | Method) -> bool: ...

    def step(self, contract: Contract) -> object:
        """Describe how to make one call, for `build`. It may raise `Undrivable`."""

    def build(self, steps: Mapping[int, object], callee: Callee) -> Drivers: ...


class Probe(Protocol):
    """Checks one language's bindings. It raises `BuildError` if they do not build."""

    def observe(self, facts: Mapping[int, Fact]) -> Observations: ...

    def drivers(self, calls: Mapping[int, Call], callee: Callee) -> Drivers: ...

    def wrappers(self) -> WrapperDriver | None:
        """The driver for the wrappers, or None if the language has only the raw layer."""


def probe_for(language: str, workspace: Workspace) -> Probe:
    if find_spec(f"{__name__}.{language}") is None:
        raise OutOfReach(f"{language} holds no bindings that can be built and called")
    probe: Probe = import_module(f"{__name__}.{language}").Probe(workspace)
    return probe


def once_per_item(naming: Callable[[T], R]) -> Callable[[T], R]:
    """Cache a function of an item by the item's id.

    Use it for a function that names all of an item's members, and is called for each
    member.
    """
    known: dict[int, R] = {}

    def remembered(item: T) -> R:
        if id(item) not in known:
            known[id(item)] = naming(item)
        return known[id(item)]

    return remembered
