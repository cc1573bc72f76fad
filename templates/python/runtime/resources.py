"""The state behind an `Owned`: whether it is open, and what must outlive it."""

from __future__ import annotations

from _thread import RLock, _local
from weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

# A collection may finalize something while this is held.
lock = RLock()
#: The open resources, by their destructor's symbol and their number.
open_resources: dict[tuple[str, int], list[ref[Resource]]] = {}
#: By the same key, the arguments that the library keeps until that handle is destroyed.
retained_arguments: dict[tuple[str, int], list[Any]] = {}
#: By the same key, the mappings that end when that handle is unmapped or destroyed.
mappings: dict[tuple[str, int], Any] = {}
#: Its attribute `waiting` has the parents that this thread is about to check for closing.
_thread = _local()


class Resource(bytearray):
    """The memory of an `Owned`. ctypes keeps it alive wherever it copies the value to."""

    #: The `Destructor` that is still to be called.
    destructor: Any = None
    is_open = True
    is_detached = False
    #: Its owner has gone without destroying it.
    is_abandoned = False
    #: The resources that it was made from, and the number of resources that were made from
    #: it.
    parents: Sequence[Resource] = ()
    children = 0
    is_collected = False
    #: Its destructor's symbol, which is empty if it is borrowed, and its number.
    key: tuple[str, int]
    hash: int | None = None
    word: Any
    invalid: Sequence[int]
    #: The resources that it is borrowed from. Closing any of them closes it too.
    lenders: Sequence[Resource] = ()
    lender: Any = None
    borrowers: dict[int, ref[Resource]] | None = None
    #: It is the result of a call that handed back the handle which it was given.
    is_alias = False
    #: The resources that must outlive it, and the number of resources that it must outlive.
    needs: Sequence[Resource] = ()
    dependants = 0
    #: Its number, while it is closed but waits for its last dependant before it is freed.
    overdue: int | None = None
    #: An entry for each call that is using it.
    calls: list[None]
    #: The `UserData` of the closures that C may call until it is closed, by number.
    closures: Mapping[int, Any] = {}
    _holds_lock = lock._is_owned  # type: ignore[attr-defined]

    @property
    def is_freed(self) -> bool:
        return not (self.is_open or self.is_detached)

    def number(self) -> int:
        return self.word.from_buffer_copy(self).value or 0

    def take(
        self,
        is_freed: bool = True,
        lock: Any = lock,
        registry: Any = open_resources,
        mappings: Any = mappings,
    ) -> int | None:
        """Close it without freeing it. Of two threads, only one gets the number."""
        with lock:
            if not self.is_open:
                return None
            is_ending = mappings and is_freed and not self.is_abandoned
            if is_ending and self.destructor and self.key in mappings:
                mappings[self.key].end(getattr(self.destructor, "parent", None))
            self.is_open, number = False, self.number()
            weak = list(self.borrowers.values()) if is_freed and self.borrowers else []
            borrowers = [each for each in [r() for r in weak] if each is not None]
            if self.calls or any(each.calls for each in borrowers):
                self.is_open = True
                raise RuntimeError("a handle cannot be closed while a call is using it")
            for borrower in borrowers:
                borrower.is_open = False
                borrower[:] = bytes(borrower.word(borrower.invalid[0]))
            # The destructor may run them, even while a cycle is being collected.
            for user_data in list(self.closures.values()):
                user_data.pin()
            self[:] = bytes(self.word(self.invalid[0]))
            if self.destructor:
                listed = registry.pop(self.key, ())
                if others := [r for r in listed if r() is not self and r() is not None]:
                    registry[self.key] = others
            return number

    def close(self, lock: Any = lock, retained: Any = retained_arguments) -> None:
        with lock:
            if (number := self.take()) is None:
                number = self.overdue
            self.overdue = number if self.dependants else None
            # Whoever took the number may still be freeing it.
            is_taken = number is None and not (self.is_collected or self.is_detached)
            if is_taken or self.overdue is not None:
                return
        try:
            if number is not None and self.destructor and number not in self.invalid:
                self.destructor.free(number)
                if retained and not self.is_abandoned:
                    retained.pop(self.key, None)
        finally:
            self.leave_parents()

    def leave_parents(self, lock: Any = lock) -> None:
        with lock:
            for lender in self.lenders:
                (lender.borrowers or {}).pop(id(self), None)
            due = self._count_out()
            self.parents = self.needs = ()
            closures, self.closures = list(self.closures.values()), {}
        # This may free a lender, and no destructor may run under the lock.
        self.lenders, self.lender = (), None
        for user_data in () if self.is_detached else closures:
            user_data.outlive_handle()
        self._close_due(due)

    def _count_out(self) -> list[Resource]:
        """Remove it from its parents' counts, and return the parents."""
        for parent in self.parents:
            parent.children -= 1
        for parent in self.needs:
            parent.dependants -= 1
        return [*self.parents, *self.needs]

    @staticmethod
    def _close_due(parents: list[Resource], thread: Any = _thread) -> None:
        """Close the parents that waited for a child. This loops, as a chain may be long."""
        if (waiting := getattr(thread, "waiting", None)) is not None:
            waiting += parents
            return
        thread.waiting = parents
        try:
            while parents:
                # Letting go of a parent may collect it, which adds its own to the list.
                parents.pop().close_if_due()
        finally:
            thread.waiting = None

    def close_if_due(self) -> None:
        if self.overdue is not None or (self.is_collected and not self.children):
            self.close()

    def borrow_from(self, sources: Sequence[Resource]) -> None:
        """Mark it as borrowed. A borrower is replaced by its lenders, so no chain grows."""
        with lock:
            found = {id(r): r for each in sources for r in each.lenders or (each,)}
            self.lenders = list(found.values())
            for lender in self.lenders:
                lender.borrowers = lender.borrowers or {}
                lender.borrowers[id(self)] = ref(self)

    def keepers(self) -> list[Resource]:
        """The resources whose freeing would free it."""
        return [each for each in self.lenders or (self,) if each.destructor]

    def __del__(self) -> None:
        # The destructor may wait for a thread that needs the lock, or for this very thread.
        closures = list(self.closures.values())
        if self._holds_lock() or any(each.runs_here() for each in closures):
            _Postponed(self)
            return
        # The collector finalizes a cycle in any order, and a child must go first.
        self.is_collected = True
        if not self.children:
            self.close()


class _Postponed:
    """A reference cycle that puts off an object's finalizer until the next collection."""

    def __init__(self, garbage: Resource | Hold) -> None:
        self._garbage, self._cycle = garbage, self

    def __del__(self) -> None:
        self._garbage.__del__()


class Hold:
    """While this lives, a resource may be closed, but is not freed."""

    def __init__(self, resource: Resource) -> None:
        with lock:
            self._keepers = resource.keepers() if resource.is_open else []
            for keeper in self._keepers:
                keeper.dependants += 1

    def __del__(self, lock: Any = lock) -> None:
        if lock._is_owned():
            _Postponed(self)
            return
        with lock:
            for keeper in self._keepers:
                keeper.dependants -= 1
        for keeper in self._keepers:
            keeper.close_if_due()


def owner_with(symbol: str, number: int) -> Any:
    """The open resource that has this destructor and this number, if there is one."""
    resources = (weak() for weak in open_resources.get((symbol, number), ()))
    return next((each for each in resources if each is not None), None)
