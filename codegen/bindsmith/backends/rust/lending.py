"""The owner types and lifetimes that a method has where a function has bare handles."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.model.types import Pointer, Type
from bindsmith.passes.objects.lending import NO_LENDING, Lending, Tie
from bindsmith.passes.objects.relations import has_parent


class MemberCall(Struct, frozen=True):
    """How a method or constructor borrows its arguments.

    All results that depend on arguments share the lifetime `'a`. A *lender* is an argument that a
    result borrows. A *peer* is an argument whose own lenders a result borrows.
    """

    lending: Lending
    #: The position of the argument that is `self`.
    receiver: int | None

    @property
    def has_lifetime(self) -> bool:
        return any(tie.lenders or tie.peers for tie in self.lending.results.values())

    def is_lender(self, position: int | None) -> bool:
        """Whether an argument is borrowed for `'a`."""
        return any(position in tie.lenders for tie in self.lending.results.values())

    def is_peer(self, position: int | None) -> bool:
        """Whether the objects that an argument borrows from must live for `'a`."""
        is_peer = any(position in tie.peers for tie in self.lending.results.values())
        return is_peer and not self.is_lender(position)

    def consumed_type(self, unit: Unit, position: int) -> str:
        """The type that a method takes for a consumed argument. Empty if it is not an object."""
        if not (handle := self.lending.consumed.get(position)):
            return ""
        any_handle = f"impl {unit.spell.runtime('Object')} + " + (
            f"{unit.spell.runtime('UsableAs')}<{unit.spell.item(handle)}>"
        )
        if not has_parent(handle, unit.index):
            return f"{unit.spell.runtime('Owned')}<{any_handle}>"
        lifetime = "'a" if self.is_peer(position) else "'_"
        return f"{unit.spell.runtime('Child')}<{lifetime}, {any_handle}>"


#: For a plain function, which takes bare handles and whose results borrow nothing.
NO_MEMBER = MemberCall(NO_LENDING, None)


class Tied(Struct, frozen=True, gc=False):
    """A method's result that is an object, or a reference to a record inside an object."""

    #: As `Tie.kind`.
    kind: str
    type: str
    may_be_absent: bool
    #: Whether its type has the lifetime `'a`.
    is_bound: bool
    #: The path of `Borrowed`.
    borrowed: str


def tied(unit: Unit, tie: Tie | None, type_: Type) -> Tied | None:
    if tie is None:
        return None
    spell, is_bound = unit.spell, bool(tie.lenders or tie.peers)
    borrowed = spell.runtime("Borrowed")
    pointer = unit.index.unalias(type_)
    if type(pointer) is Pointer:
        return Tied(tie.kind, f"&'a {spell(pointer.target)}", True, True, borrowed)
    if tie.kind == "borrowed":
        lifetime = "'a" if is_bound else "'static"
        owner = f"{borrowed}<{lifetime}, {spell(type_)}>"
    elif is_bound:
        owner = f"{spell.runtime('Child')}<'a, {spell(type_)}>"
    else:
        owner = f"{spell.runtime('Owned')}<{spell(type_)}>"
    return Tied(tie.kind, owner, tie.may_be_absent, is_bound, borrowed)
