"""Spells a COM method's slots, wrappers and trait method, apart from its name and doc."""

from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.rust.conditions import combine, predicate
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import UNCOUNTED_OBJECT, call_safety
from bindsmith.backends.rust.signatures import Signature, in_vtable, signature_of
from bindsmith.backends.rust.slots import Slot, slot_of
from bindsmith.backends.rust.wrappers import Wrapper, wrapper_of
from bindsmith.model.items import Item, Method, Node, Param, Routine
from bindsmith.model.targets import Targets, shared_targets
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.safety import trusts_callee

#: These make a cache key from everything about a method except its name, doc and source position.
_PARAM_FACTS = attrgetter(
    "name", *sorted({*Param.__struct_fields__} - {*Node.__struct_fields__})
)
_ROUTINE_FACTS = attrgetter(
    *sorted({*Routine.__struct_fields__} - {*Item.__struct_fields__, "params"})
)


class Form(Struct, frozen=True, gc=False):
    """How a method is called on some targets."""

    #: The predicate for those targets, and the same predicate plus the features that it needs.
    where: str
    cfg: str
    abi: str
    signature: Signature
    result_pointer: bool


class Obstacle(Struct, frozen=True, gc=False):
    reason: str
    targets: Targets


class Spelling(Struct, frozen=True, gc=False):
    forms: list[Form]
    #: Maps a `cfg` predicate to the wrapper for it.
    wrappers: dict[str, Wrapper]
    #: None if no target can call it.
    slot: Slot | None
    #: The `# Safety` section of its wrappers. Without one, they are safe.
    safety: list[str]
    #: The modules that it needs and that its own module's feature does not enable.
    modules: set[str]
    #: Why it cannot be called, and where.
    obstacles: list[Obstacle]
    #: The predicate under which its vtable entry is only a placeholder. None means never.
    vacant: str | None
    #: Whether safe code relies on its results being valid, which makes its trait `unsafe`.
    is_trusted: bool


class Methods:
    """Spells the methods of one module. Methods that differ only in name share one spelling."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._known: dict[object, Spelling] = {}

    def spell(self, method: Method, counted: bool, targets: Targets) -> Spelling:
        key = (
            *map(_PARAM_FACTS, method.params),
            _ROUTINE_FACTS(method),
            counted,
            targets,
        )
        if (spelling := self._known.get(key)) is None:
            spelling = self._known[key] = self._spell(method, counted, targets)
        return spelling

    def _spell(self, method: Method, counted: bool, targets: Targets) -> Spelling:
        unit, crate = self._unit, self._unit.crate
        plan = crate.package.plan_of(method, targets)
        modules = crate.features.missing_for(method, plan, unit.module)
        features = crate.features.predicate(modules)
        forms, obstacles = [], []
        # Forms share a wrapper unless they differ in having a result pointer.
        wrapped: dict[bool, Targets] = {}
        flavours = crate.abi.flavours(method, targets, plan.returns_struct)
        for flavour, served in flavours.items():
            if flavour.obstacle:
                obstacles.append(Obstacle(flavour.obstacle, served))
                continue
            raw, indirect = signature_of(unit, method), flavour.result_pointer
            where = predicate(served, targets)
            cfg = combine("all", (where, features))
            signature = in_vtable(unit, raw, indirect)
            forms.append(Form(where, cfg, flavour.abi, signature, indirect))
            wrapped[indirect] = wrapped.get(indirect, ()) + served

        wrappers, slot = {}, None
        for indirect, served in wrapped.items():
            served = shared_targets(targets, served)
            wrapper = wrapper_of(unit, method, plan, raw.names, served)
            if indirect:
                wrapper = replace(wrapper, result_pointer=True, is_direct=False)
            wrappers[combine("all", (predicate(served, targets), features))] = wrapper
            slot = slot_of(unit, plan, raw, wrapper.arguments)

        vacant = None
        if features or obstacles:
            where = combine("any", [form.where for form in forms] if obstacles else ())
            vacant = f"not({combine('all', (where, features))})" if forms else ""
        is_trusted = trusts_callee(plan) or (
            crate.has_safe_calls and crate.package.safety.gives_addresses(method, plan)
        )
        safety = self._safety(method, plan, counted)
        return Spelling(
            forms, wrappers, slot, safety, modules, obstacles, vacant, is_trusted
        )

    def _safety(self, method: Method, plan: CallPlan, counted: bool) -> list[str]:
        crate = self._unit.crate
        if counted and crate.is_safe(method, plan):
            return []
        obligations = crate.package.safety.obligations.of_call(method, plan)
        return call_safety(method, [UNCOUNTED_OBJECT] * (not counted) + obligations)
