"""What a call has, as an object's member, in place of bare handles."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.model.types import Pointer, Type
from bindsmith.passes.objects.lending import NO_LENDING, Lending, Tie
from bindsmith.passes.objects.relations import has_parent


class MemberCall(Struct, frozen=True):
    """All results that depend on arguments share the lifetime `'a`."""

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
        """Whether what an argument itself depends on must last for `'a`."""
        is_peer = any(position in tie.peers for tie in self.lending.results.values())
        return is_peer and not self.is_lender(position)

    def consumed_type(self, unit: Unit, position: int) -> str:
        """The owner that is passed for a consumed argument, if that is an object."""
        if not (handle := self.lending.consumed.get(position)):
            return ""
        any_handle = f"impl {unit.spell.runtime('Object')} + " + (
            f"{unit.spell.runtime('UsableAs')}<{unit.spell.item(handle)}>"
        )
        if not has_parent(handle, unit.index):
            return f"{unit.spell.runtime('Owned')}<{any_handle}>"
        lifetime = "'a" if self.is_peer(position) else "'_"
        return f"{unit.spell.runtime('Child')}<{lifetime}, {any_handle}>"


#: A plain function takes and gives bare handles, and owners that depend on nothing.
NO_MEMBER = MemberCall(NO_LENDING, None)


class Tied(Struct, frozen=True, gc=False):
    """A member's result that is an object, or a view of a record in one."""

    #: As `Tie.kind`.
    kind: str
    type: str
    may_be_absent: bool
    #: Its type has the lifetime `'a`.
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
