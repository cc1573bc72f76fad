"""A method's slots, wrappers and trait method: all of it but its name."""

from msgspec import Struct

from bindsmith.backends.rust.common_slots import common_slot
from bindsmith.backends.rust.conditions import cfg, combine, predicate
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.owners import trusts_callee
from bindsmith.backends.rust.safety_docs import UNCOUNTED_OBJECT, call_safety
from bindsmith.backends.rust.signatures import raw_method, signature_key, signature_of
from bindsmith.backends.rust.slots import Slot, SlotBuilder
from bindsmith.backends.rust.wrappers import Wrapper, wrap
from bindsmith.model.items import Method
from bindsmith.model.targets import TARGETS, Targets


class Form(Struct, frozen=True, gc=False):
    """How a method is called on some targets."""

    #: The predicate for those targets, and with it the `cfg` attribute for any features.
    where: str
    cfg: str
    abi: str
    signature: str
    slot: Slot


class Spelling(Struct, frozen=True, gc=False):
    forms: list[Form]
    #: Each with its `cfg` attribute.
    wrappers: list[tuple[str, Wrapper]]
    #: The `# Safety` section of its wrappers. Without one, they are safe.
    safety: str
    #: The modules that it needs beyond those that its own turns on.
    modules: set[str]
    #: Why it cannot be called, and where.
    obstacles: list[tuple[str, Targets]]
    #: The `cfg` attribute of what keeps its slot when it has no form, if that can be.
    vacant: str | None
    #: Safe code relies on more than the types of what it gives.
    is_trusted: bool


class Methods:
    """Spells the methods of one module. Many differ only in their names."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._known: dict[object, Spelling] = {}

    def spell(self, method: Method, counted: bool, targets: Targets) -> Spelling:
        key = signature_key(method), counted, targets
        if (spelling := self._known.get(key)) is None:
            spelling = self._known[key] = self._spell(method, counted, targets)
        return spelling

    def _spell(self, method: Method, counted: bool, targets: Targets) -> Spelling:
        unit, crate = self._unit, self._unit.crate
        call = crate.package.call_of(method)
        modules = crate.features.missing_for(method, call, unit.module)
        features = crate.features.predicate(modules) if modules else ""
        forms, obstacles = [], []
        # Only the result pointer shows in a wrapper, so one may serve several forms.
        wrapped: dict[bool, Targets] = {}
        flavours = crate.abi.flavours(method, targets, call.returns_struct)
        for flavour, served in flavours.items():
            if flavour.obstacle:
                obstacles.append((flavour.obstacle, served))
                continue
            indirect = flavour.result_pointer
            where = "" if served is targets else predicate(served, targets)
            raw = signature_of(unit, method)
            signature = raw_method(unit, raw, indirect)
            slot = common_slot(unit, call, raw)
            if slot is None:
                slot = SlotBuilder(unit, call, raw, served[0]).finish(indirect)
            condition = cfg(combine("all", (where, features)) if where else features)
            forms.append(Form(where, condition, flavour.abi, signature, slot))
            wrapped[indirect] = wrapped.get(indirect, ()) + served

        wrappers = []
        for indirect, served in wrapped.items():
            condition = forms[0].cfg
            if len(flavours) > 1:
                served = tuple(target for target in TARGETS if target in served)
                condition = cfg(combine("all", (predicate(served, targets), features)))
            wrappers.append(
                (condition, wrap(unit, method, call, raw, served, indirect))
            )

        vacant = None
        if features or obstacles:
            where = combine("any", [form.where for form in forms] if obstacles else ())
            present = combine("all", (where, features))
            vacant = cfg(f"not({present})") if forms else ""
        safety, rules = "", crate.package.safety
        plan = crate.package.plan_of(method, targets)
        if not (counted and crate.is_safe(method)):
            obligations = rules.obligations.of_call(method, plan)
            safety = call_safety(
                method, [UNCOUNTED_OBJECT] * (not counted) + obligations
            )
        is_trusted = trusts_callee(call) or (
            crate.has_safe_calls and rules.gives_addresses(method, plan)
        )
        return Spelling(forms, wrappers, safety, modules, obstacles, vacant, is_trusted)
