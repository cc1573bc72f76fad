"""Views of handles that are objects: their traits, methods and constructors."""

from msgspec import Struct

from bindsmith.backends.rust.closures import closure_obstacle
from bindsmith.backends.rust.conditions import combine
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import attributes, call_safety, parameter_sections
from bindsmith.backends.rust.interfaces import WrapperView
from bindsmith.backends.rust.lending import MemberCall
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.backends.rust.owners import Owner, blank, converted, owner_of
from bindsmith.backends.rust.signatures import Signature, signature_of
from bindsmith.backends.rust.wrappers import wrapper_of
from bindsmith.model.arrays import wants_checks
from bindsmith.model.items import Function, Handle, Item
from bindsmith.model.targets import Targets
from bindsmith.model.types import VOID, Pointer
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls import roles
from bindsmith.passes.objects import relations
from bindsmith.passes.objects.lending import lending_of
from bindsmith.passes.objects.members import Member
from bindsmith.passes.objects.scoped import Scoped, scoped_of
from bindsmith.passes.tables import loader_of, takes_child

#: Names that a handle or its owner already has, so that a method cannot use them.
_HANDLE_NAMES = UNUSABLE | {"NULL", "is_invalid", "default", "clone", "scoped"}
_OWNER_NAMES = _HANDLE_NAMES | {
    "new",
    "alias",
    "with",
    "into_raw",
    "from_raw",
    "to_owned",
}
_THREAD_TRAITS = {"one": [], "movable": ["Movable"], "shared": ["Movable", "Shared"]}


class Base(Struct, frozen=True):
    name: str
    #: The expression that converts `self` to that base.
    value: str


class ObjectView(Struct, frozen=True):
    cfg: str
    name: str
    may_be_invalid: bool
    bases: list[Base]


class Sendable(Struct, frozen=True):
    """A handle whose owner may be sent to or shared with other threads."""

    cfg: str
    name: str
    traits: list[str]


class Counter(Struct, frozen=True, kw_only=True):
    """The call that adds a reference to a handle, from which its owner gets `Clone`."""

    cfg: str
    name: str
    callee: str
    passed: list[str]
    returns: bool
    #: The local for the new reference. If `blank` is set, it is an out parameter's initial value.
    local: str
    blank: str
    is_returned: bool
    owner: Owner | None
    has_parent: bool
    #: The types between which `to_owned` converts.
    borrowed: str
    owned: str


class Lookup(Struct, frozen=True):
    """How to find a destructor through a loader, given the destructor's first argument."""

    loader: str
    symbol: str
    abi: str
    signature: Signature


class ScopedView(Struct, frozen=True, kw_only=True):
    """The `scoped` method, which makes an owner when the destructor takes more than the handle."""

    cfg: str
    name: str
    destructor: str
    callee: str
    #: The type of the parent that the destructor takes, if any.
    parent: str
    #: The locals for the handle and its parent.
    local: str
    parent_local: str
    passed: list[str]
    returns: bool
    #: If this is set, `callee` is the local that holds the function which the loader found.
    lookup: Lookup | None


class Block(Struct, frozen=True):
    """An `impl` block. Its lifetime `'a` covers whatever its methods' results borrow."""

    cfg: str
    generics: tuple[str, ...]
    type: str
    members: list[WrapperView]


class Objects:
    """The views of one module's objects. A method goes in the module of its C function."""

    def __init__(self, unit: Unit) -> None:
        self._unit, self._package, self._index = unit, unit.crate.package, unit.index
        self.objects: list[ObjectView] = []
        self.sendables: list[Sendable] = []
        self.counters: list[Counter] = []
        self.scoped: list[ScopedView] = []
        self._blocks: dict[tuple[str, tuple[str, ...], str], Block] = {}
        if self._index.object_names and not self._package.raw:
            self._add_handles()
            for members in self._package.model.members.values():
                self._add_members(members)
        self.blocks = list(self._blocks.values())

    def _add_handles(self) -> None:
        unit, index = self._unit, self._index
        unit.runtime.use("handles")
        foreign = [] if unit.module else of_kinds(self._package.foreign_items, [Handle])
        for handle in [each for each, _ in unit.each(Handle)] + foreign:
            targets = self._package.targets_of(handle)
            cfg, name = unit.cfg(targets), unit.spell.item(handle)
            if handle.name in index.object_names:
                self.objects.append(self._object(handle, targets))
                traits = _THREAD_TRAITS[relations.threads_of(handle, index)]
            else:
                is_pointer = type(index.underlying(handle.type, targets[0])) is Pointer
                traits = _THREAD_TRAITS["one" if is_pointer else "shared"]
            self.sendables += [Sendable(cfg, name, traits)] if traits else []
            if handle.add_ref and not handle.package:
                self._add_counter(handle)
            if not handle.package and (scoped := scoped_of(handle, index)):
                self._add_scoped(handle, scoped)

    def _add_scoped(self, handle: Handle, scoped: Scoped) -> None:
        unit, function, parent = self._unit, scoped.destructor, scoped.parent
        if not unit.crate.abi.can_call(function):
            reason = f"it has no `scoped`, as `{function.name}` cannot be called"
            unit.skip(handle.name, reason, self._package.targets_of(handle))
            return
        if not (targets := self._callable_on(function, handle)):
            return
        unit.runtime.use("scoped")
        local, parent_local = unit.names.local("handle"), unit.names.local("parent")
        null = "::core::ptr::null_mut()"
        values = {"handle": local, "parent": parent_local, "null": null}
        lookup = self._lookup(function, targets)
        self.scoped.append(
            ScopedView(
                cfg=self._cfg(targets, function, parent or handle),
                name=unit.spell.item(handle),
                destructor=function.name,
                callee=(
                    unit.names.local("close") if lookup else unit.spell.raw(function)
                ),
                lookup=lookup,
                parent=unit.spell.item(parent) if parent else "",
                local=local,
                parent_local=parent_local,
                passed=[values[each] for each in scoped.passed],
                returns=self._index.unalias(function.returns) != VOID,
            )
        )

    def _lookup(self, function: Function, targets: Targets) -> Lookup | None:
        """How to find the destructor through its loader. None if it must be called directly."""
        unit, index = self._unit, self._index
        if not function.loader or takes_child(function, index):
            return None
        loader = loader_of(function, index)
        abis = {flavour.abi for flavour in unit.crate.abi.flavours(function, targets)}
        if len(abis) > 1 or not set(targets) <= set(self._callable_on(loader)):
            return None
        symbol, signature = function.symbol or function.name, signature_of(
            unit, function
        )
        return Lookup(unit.spell.raw(loader), symbol, abis.pop(), signature)

    def _object(self, handle: Handle, targets: Targets) -> ObjectView:
        unit, own, target = self._unit, relations.type_of(handle), targets[0]
        return ObjectView(
            unit.cfg(targets),
            unit.spell.item(handle),
            bool(relations.invalid_values(handle, self._index)),
            [
                Base(
                    unit.spell.item(base),
                    converted(unit, "self", own, relations.type_of(base), target),
                )
                for base in relations.bases(handle, self._index)
            ],
        )

    def _add_counter(self, handle: Handle) -> None:
        unit, own = self._unit, relations.type_of(handle)
        counter = relations.add_ref_of(handle, self._index)
        if not counter or not unit.crate.abi.can_call(counter.ownership.destructor):
            reason = "it is not `Clone`, as its references cannot be counted"
            unit.skip(handle.name, reason, self._package.targets_of(handle))
            return
        function, destructor = counter.function, counter.ownership.destructor
        if not (targets := self._callable_on(function, handle, destructor)):
            return
        name, local = unit.spell.item(handle), unit.names.local("handle")
        output = roles.Output(own, ownership=counter.ownership)
        has_parent = relations.has_parent(handle, self._index)
        child, borrowed = unit.spell.runtime("Child"), unit.spell.runtime("Borrowed")
        owned = f"{child}<'a, {name}>", f"{unit.spell.runtime('Owned')}<{name}>"
        lifetime = "'a" if has_parent else "'_"
        self.counters.append(
            Counter(
                cfg=self._cfg(targets, function, destructor),
                name=name,
                callee=unit.spell.raw(function),
                passed=[
                    (
                        f"&mut {local}"
                        if position == counter.result
                        else converted(unit, "self", own, param.type, targets[0])
                    )
                    for position, param in enumerate(function.params)
                ],
                returns=self._index.unalias(function.returns) != VOID,
                local=local,
                blank="" if counter.result is None else blank(unit, own, targets),
                is_returned=counter.is_returned,
                owner=owner_of(unit, local, output, [], targets[0]),
                has_parent=has_parent,
                borrowed=f"{borrowed}<{lifetime}, {name}>",
                owned=owned[0] if has_parent else owned[1],
            )
        )

    def _add_members(self, members: list[Member]) -> None:
        unit = self._unit
        for has_receiver, reserved in ((False, _HANDLE_NAMES), (True, _OWNER_NAMES)):
            some = [m for m in members if (m.receiver is not None) == has_receiver]
            wanted = list(dict.fromkeys(member.name for member in some))
            names = dict(zip(wanted, member_names(wanted, reserved), strict=True))
            for member in some:
                if unit.crate.modules.home(member.function) == unit.module:
                    self._add_member(member, names[member.name])

    def _add_member(self, member: Member, name: str) -> None:
        unit, package, function = self._unit, self._package, member.function
        if not (targets := self._callable_on(function, member.handle)):
            return
        if function.variadic or wants_checks(function):
            kind = "variadic" if function.variadic else "an array function"
            reason = f"it is a plain function and not a method, as it is {kind}"
            unit.skip(f"{member.handle.name}.{member.name}", reason, targets)
            return
        plan = package.plan_of(function, targets, unit.crate.abi.can_call)
        if closure_obstacle(unit, plan, targets):
            return  # The skip is reported with the function.
        plan = package.model.borrowing.second_plan(function, plan) or plan
        lending = lending_of(function, plan, self._index)
        as_member = MemberCall(lending, member.receiver)
        names = signature_of(unit, function).names
        call = wrapper_of(unit, function, plan, names, targets, as_member)
        safety = []
        if not package.safety.of_member(function, plan, lending):
            obligations = package.safety.obligations.of_call(function, plan, lending)
            safety = call_safety(function, obligations)
        docs = parameter_sections(function, (each.usage for each in call.arguments))
        above = attributes(function, "", docs, safety)
        view = WrapperView(above, name, bool(safety), call, unit.spell.raw(function))
        cfg = self._cfg(targets, member.handle)
        self._block(member.handle, as_member, cfg).members.append(view)

    def _block(self, handle: Handle, call: MemberCall, cfg: str) -> Block:
        spell, type_ = self._unit.spell, self._unit.spell.item(handle)
        generics = ("'a",) if call.has_lifetime else ()
        if call.receiver in call.lending.consumed:
            lifetime = "'a" if call.is_peer(call.receiver) else "'_"
            type_ = f"{spell.runtime('Child')}<{lifetime}, {type_}>"
        elif call.receiver is not None:
            keeper = self._unit.names.generic("K")
            outlives = " + 'a" if call.is_peer(call.receiver) else ""
            bound = f"{keeper}: {spell.runtime('Keeper')}<{type_}>{outlives}"
            return self._block_for(
                cfg, (*generics, bound), f"{spell.runtime('Owned')}<{type_}, {keeper}>"
            )
        return self._block_for(cfg, generics, type_)

    def _block_for(self, cfg: str, generics: tuple[str, ...], type_: str) -> Block:
        block = Block(cfg, generics, type_, [])
        return self._blocks.setdefault((cfg, generics, type_), block)

    def _callable_on(self, function: Function, *needed: Item) -> Targets:
        """The targets on which Rust can call the function and the `needed` items exist."""
        targets = self._package.targets_of(function)
        flavours = self._unit.crate.abi.flavours(function, targets)
        usable = {
            t for each, some in flavours.items() if not each.obstacle for t in some
        }
        for item in needed:
            twins = self._index.types.get(item.name) or self._index.functions[item.name]
            usable &= {target for twin in twins for target in twin.targets}
        return tuple(target for target in targets if target in usable)

    def _cfg(self, targets: Targets, *needed: Item) -> str:
        """The predicate for these targets, and for the modules of the `needed` items."""
        crate = self._unit.crate
        homes = set(map(crate.modules.home, needed))
        missing = homes - crate.features.present_with(self._unit.module)
        return combine(
            "all", (self._unit.cfg(targets), crate.features.predicate(missing))
        )
