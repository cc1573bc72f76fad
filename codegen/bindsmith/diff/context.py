"""The state of comparing one item on one target, and the findings that result."""

from collections.abc import Container, Mapping
from typing import TypeVar

from msgspec import Struct

from bindsmith.diff.facts import differences
from bindsmith.diff.pairing import Pairing
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.rules.rule import Rule
from bindsmith.diff.side import Side
from bindsmith.diff.words import code
from bindsmith.model.diagnostics import Place
from bindsmith.model.items import CONVERTERS, Item, Node, TypeItem
from bindsmith.model.targets import Target
from bindsmith.model.types import Named

_Kind = TypeVar("_Kind", bound=Item)

_CONVERSIONS = (*CONVERTERS, "free_parts", "empty", "case", "truth", "owned")
_WITH_OWNERS = ("rust", "python")


class Finding(Struct, frozen=True, gc=False):
    """One difference on one target.

    `text` completes a sentence that starts with the item's name, and is the same on
    every target. `detail` may differ between targets.
    """

    rule: Rule
    member: str
    text: str
    detail: str = ""
    languages: tuple[str, ...] = ()
    place: Place | None = None
    #: The kind and name of a part that is reported as an item, such as an instruction.
    part: tuple[str, str] | None = None


class DiffContext:
    def __init__(self, pairing: Pairing, target: Target) -> None:
        self.pairing = pairing
        self.old, self.new = pairing.old, pairing.new
        #: The target. Use it only where the answer cannot depend on it, and otherwise
        #: `target`.
        self.on = target
        self.findings: list[Finding] = []
        self.part: tuple[str, str] | None = None
        #: Whether a comparison read `target`. If none did, the findings hold on every
        #: target.
        self.varies = False
        #: The ids of pairs of distinct types that are known to have the same
        #: representation.
        self.interchangeable: set[tuple[int, int]] = set()
        #: The ids of the old routines whose wrappers may have changed through a type.
        self.to_recheck: Container[int] = ()

    @property
    def target(self) -> Target:
        self.varies = True
        return self.on

    def old_item(self, reference: Named) -> TypeItem:
        found = self.old.index.definitions(reference)
        return self.old.index.get(reference, self.target) if found[1:] else found[0]

    def new_item(self, reference: Named) -> TypeItem:
        found = self.new.index.definitions(reference)
        return self.new.index.get(reference, self.target) if found[1:] else found[0]

    def variant(self, item: _Kind, side: Side) -> _Kind:
        """The definition that an item or a method of one version has on this target."""
        model = side.model
        return model.variant_of(item, self.target) if model.is_split(item) else item

    def note(
        self,
        rule: Rule,
        at: Node | None,
        member: str,
        text: str,
        detail: str = "",
        languages: tuple[str, ...] = (),
    ) -> None:
        """Record a finding.

        `at` is the node in the new version that the report points at.
        """
        place = at.at_name() if at else None
        self.findings.append(
            Finding(rule, member, text, detail, languages, place, self.part)
        )

    def remaining(
        self,
        old: Struct,
        new: Struct,
        member: str,
        *judged: str,
        rules: Mapping[str, Rule] | None = None,
    ) -> None:
        """Report each differing attribute that is not among those already `judged`.

        `rules` gives the rule for an attribute. One with no rule is an
        `unclassified-change`.
        """
        at = new if isinstance(new, Node) else None
        for name in differences(old, new, "name", "targets", *judged):
            before, after = getattr(old, name), getattr(new, name)
            if name == "doc":
                self.note(compatible.DOC_CHANGED, at, member, "has other docs")
            elif name == "package":
                text = f"changes {_from_to(name, before, after)}"
                self.note(source.ITEM_MOVED, at, member, text, "", source.BEYOND_C)
            elif name in ("rust_derives", "rust_type"):
                is_kept = name == "rust_derives" and set(before) <= set(after)
                rule = (
                    compatible.ANNOTATION_CHANGED if is_kept else source.TYPE_REPLACED
                )
                text = f"changes {_from_to(name, before, after)}"
                self.note(rule, at, member, text, "", () if is_kept else ("rust",))
            elif name in _CONVERSIONS:
                # `clear` and `owned` change the type of results. Adding any other key
                # only adds methods.
                is_added = not before and name not in ("clear", "owned")
                rule = (
                    compatible.ANNOTATION_CHANGED
                    if is_added
                    else source.WRAPPER_CHANGED
                )
                text = f"changes {_from_to(name, before, after)}"
                self.note(rule, at, member, text, "", () if is_added else _WITH_OWNERS)
            elif name == "deprecated":
                self._deprecation(before, after, at, member)
            else:
                rule = (rules or {}).get(name, abi.UNCLASSIFIED)
                self.note(rule, at, member, f"changes {_from_to(name, before, after)}")

    def note_attribute(
        self,
        old: Node,
        new: Node,
        member: str,
        name: str,
        rule: Rule = compatible.ANNOTATION_CHANGED,
    ) -> None:
        """Reports an attribute, if it differs."""
        before, after = getattr(old, name), getattr(new, name)
        if before != after:
            text = f"changes {_from_to(name, before, after)}"
            self.note(rule, new, member, text)

    def _deprecation(
        self, before: str | None, after: str | None, at: Node | None, member: str
    ) -> None:
        if after is None:
            self.note(compatible.DOC_CHANGED, at, member, "is no longer deprecated")
        else:
            rule = compatible.DEPRECATED if before is None else compatible.DOC_CHANGED
            reason = f": {code(after)}" if after else ""
            self.note(rule, at, member, f"is deprecated{reason}")


def annotations(*names: str) -> dict[str, Rule]:
    """A table of rules that makes each of these attributes an `annotation-changed`."""
    return dict.fromkeys(names, compatible.ANNOTATION_CHANGED)


def _from_to(name: str, before: object, after: object) -> str:
    if name == "error":
        # The model keeps `error: false` as an empty name.
        before, after = (False if each == "" else each for each in (before, after))
    shown = [_shown(before), _shown(after)]
    key = "dir" if name == "direction" else name
    return code(key) + (f" from {shown[0]} to {shown[1]}" if all(shown) else "")


def _shown(value: object) -> str:
    """Format a value for a message. Return "" if it is too complex to print."""
    values = value if isinstance(value, tuple) else (value,)
    if any(isinstance(v, Struct) and type(v).__str__ is object.__str__ for v in values):
        return ""
    if isinstance(value, str) and "\n" in value:
        return ""
    if value in (None, "", ()):
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    return code(", ".join(map(str, values)))
