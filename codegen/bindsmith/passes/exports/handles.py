"""Picks the handles whose objects the generated code can own for the library's author."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Opaque, Threads
from bindsmith.model.types import INTEGERS, VOID, Pointer, Type
from bindsmith.passes.calls.ownership import consumed_by
from bindsmith.passes.objects.relations import ancestors, threads_of


class Managed(Struct, frozen=True):
    """A handle that stands for an object of the author's own type."""

    handle: Handle
    threads: Threads
    is_pointer: bool
    #: The names of the managed handles that its object may borrow from, nearest first.
    ancestors: tuple[str, ...]


class ManagedHandles:
    def __init__(
        self, handles: Sequence[Handle], functions: Iterable[Function], index: Index
    ) -> None:
        """Choose the managed handles. `functions` are the functions that the library exports."""
        self._index = index
        self._functions = {function.name: function for function in functions}
        bases = {index.get(each.usable_as).name for each in handles if each.usable_as}
        chosen = {
            h.name: h
            for h in handles
            if h.name not in bases and self._can_be_managed(h)
        }
        self.by_name = {
            name: Managed(
                handle,
                self._threads(handle),
                type(index.unalias(handle.type)) is Pointer,
                tuple(a.name for a in ancestors(handle, index) if a.name in chosen),
            )
            for name, handle in chosen.items()
        }

    def of_type(self, type_: Type) -> Managed | None:
        item = self._index.item_behind(type_)
        is_own = type(item) is Handle and not item.package
        return self.by_name.get(item.name) if item and is_own else None

    def counted_by(self, function: Function) -> Managed | None:
        """The handle that this function adds a reference to, if it is an `add_ref`."""
        managed = self.of_type(function.params[0].type) if function.params else None
        return managed if managed and managed.handle.add_ref == function.name else None

    def _can_be_managed(self, handle: Handle) -> bool:
        """Whether a handle can be managed: its value is opaque to callers, and only this
        library frees it.
        """
        index, behind = self._index, self._index.unalias(handle.type)
        if handle.usable_as or index.unique.get(handle.name) is not handle:
            return False
        if type(behind) is Pointer:
            pointee = index.unalias(behind.target)
            if pointee != VOID and type(index.item_behind(pointee)) is not Opaque:
                return False
        elif str(behind) not in INTEGERS or str(behind).endswith("128"):
            return False
        destructor = self._functions.get(handle.free)
        consumed = destructor and consumed_by(destructor, index)
        if not consumed or index.item_behind(consumed.handle) is not handle:
            return False
        return not handle.add_ref or self._is_simple_counter(handle)

    def _is_simple_counter(self, handle: Handle) -> bool:
        """Whether its `add_ref` takes only the handle, and returns the handle or nothing."""
        index, function = self._index, self._functions.get(handle.add_ref)
        if not function or len(function.params) != 1:
            return False
        gives = index.item_behind(function.returns) is handle
        takes = index.item_behind(function.params[0].type) is handle
        return takes and (gives or index.unalias(function.returns) == VOID)

    def _threads(self, handle: Handle) -> Threads:
        """The thread rule that callers rely on.

        If the handle is not an object, only an integer may cross threads.
        """
        if handle.name in self._index.object_names:
            return threads_of(handle, self._index)
        return "one" if type(self._index.unalias(handle.type)) is Pointer else "shared"
