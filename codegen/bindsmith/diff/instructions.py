"""Comparing two instruction sets. Instructions and kinds are reported as items."""

from collections.abc import Sequence

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.facts import same
from bindsmith.diff.operands import Kinds, compare_operands, encoding_of, values_of
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.rules.rule import Rule
from bindsmith.diff.side import Side
from bindsmith.diff.words import code, listed
from bindsmith.model.instructions import (
    Encoding,
    Entry,
    Instruction,
    InstructionSet,
    OperandKind,
    visible_kinds,
)

_SET_FACTS = {
    **annotations("version"),
    **dict.fromkeys(("prefix", "haskell_prefix"), source.PREFIX_CHANGED),
    "sections": source.ITEM_REMOVED,
    **dict.fromkeys(("extends", "imported_as"), abi.ENCODING_CHANGED),
}
_ENTRY_FACTS = annotations(
    *("extensions", "since", "until", "provisional", "group", "declares", "imports"),
    *("section", "role", "merge", "local_if", "exponent_bits"),
)


def compare_sets(
    context: DiffContext, old: InstructionSet, new: InstructionSet
) -> None:
    judged = ["encoding", "kinds", "instructions"]
    if context.pairing.pairs.get((False, old.module, old.extends), "")[-1:] == (
        new.extends,
    ):
        judged.append("extends")
    rules = _SET_FACTS
    if old.imported_as and new.imported_as.endswith("*"):
        still_matches = old.imported_as.startswith(new.imported_as[:-1])
        rules = rules | annotations("imported_as") if still_matches else rules
    if set(old.sections) <= set(new.sections):
        rules = rules | annotations("sections")
    context.remaining(old, new, "", *judged, rules=rules)
    _compare_encodings(context, old, new)
    sets = _Sets(context, old, new)
    sets.compare_kinds(old.kinds, new.kinds)
    sets.compare_entries(old.instructions, new.instructions)
    context.part = None


def _compare_encodings(
    context: DiffContext, old: InstructionSet, new: InstructionSet
) -> None:
    before, after = old.encoding, new.encoding
    if before is None or after is None:
        if before is not after:
            context.note(
                abi.ENCODING_CHANGED, new, "", "gains or loses its own encoding"
            )
        return
    rules = dict.fromkeys(Encoding.__struct_fields__, abi.ENCODING_CHANGED)
    if after.either_order:
        rules |= annotations("either_order")
    if len(before.header) != len(after.header):
        context.remaining(before, after, "encoding", rules=rules)
        return
    context.remaining(before, after, "encoding", "header", rules=rules)
    rules = annotations("default", "id_bound", "dotted") | {
        "type": abi.ENCODING_CHANGED
    }
    names = {field.name for field in after.header}
    for one, other in zip(before.header, after.header, strict=True):
        member = f"header.{one.name}"
        if one.name != other.name:
            rule = abi.ENCODING_CHANGED if one.name in names else source.FIELD_RENAMED
            context.note(rule, other, member, f"gives its place to {code(other.name)}")
        context.remaining(one, other, member, rules=rules)


def _kinds(own: InstructionSet, side: Side) -> dict[str, OperandKind]:
    sets = (item for item in side.api.items if isinstance(item, InstructionSet))
    return visible_kinds(own, next((s for s in sets if s.name == own.extends), None))


class _Sets:
    def __init__(
        self, context: DiffContext, old: InstructionSet, new: InstructionSet
    ) -> None:
        self.context = context
        self.kinds = Kinds(_kinds(old, context.old), _kinds(new, context.new), {})
        #: What each enumerant is called now, as capabilities are named by them.
        self.current: dict[str, str] = {}
        for name, kind in self.kinds.new.items():
            before = self.kinds.old.get(name, kind).enumerants
            now = {enumerant.value: enumerant.name for enumerant in kind.enumerants}
            kept = set(now.values())
            for entry in (*before, *kind.enumerants):
                for alias in set(_names(entry)) - kept:
                    self.current[alias] = now.get(entry.value, alias)

    def compare_kinds(
        self, olds: Sequence[OperandKind], news: Sequence[OperandKind]
    ) -> None:
        context = self.context
        fresh = {kind.name: kind for kind in news if kind.name not in self.kinds.old}
        by_values = {
            values_of(kind): name for name, kind in fresh.items() if kind.enumerants
        }
        for kind in olds:
            if kind.name not in self.kinds.new and values_of(kind) in by_values:
                self.kinds.heirs[kind.name] = fresh.pop(
                    by_values.pop(values_of(kind))
                ).name
        for old in olds:
            context.part = "operand kind", old.name
            new = self.kinds.new.get(self.kinds.heirs.get(old.name, old.name))
            if new is None:
                context.note(source.ITEM_REMOVED, None, "", "is removed")
                continue
            if old.name != new.name:
                context.note(
                    source.ITEM_RENAMED, new, "", f"is renamed to {code(new.name)}"
                )
            rule = abi.OPERANDS_CHANGED
            if encoding_of(old)[:2] == encoding_of(new)[:2]:
                rule = source.OPERAND_RESHAPED
            rules = {"category": rule, "type": abi.OPERANDS_CHANGED}
            context.remaining(old, new, "", "enumerants", "parts", rules=rules)
            compare_operands(context, self.kinds, old.parts, new.parts, new, "")
            self.compare_entries(old.enumerants, new.enumerants)
        for kind in fresh.values():
            context.part = "operand kind", kind.name
            context.note(compatible.ITEM_ADDED, kind, "", "is added")

    def compare_entries(self, olds: Sequence[Entry], news: Sequence[Entry]) -> None:
        by_name = {name: entry for entry in news for name in _names(entry)}
        by_value = {entry.value: entry for entry in news}
        heirs = {
            id(old): next((by_name[n] for n in _names(old) if n in by_name), None)
            for old in olds
        }
        taken = set(map(id, heirs.values()))
        for old in olds:
            member = self._enter(old)
            new = heirs[id(old)]
            if new is None and id(by_value.get(old.value)) not in taken:
                new = by_value.get(old.value)
                taken.add(id(new))
            if new is None:
                text = f"is removed, and with it the number {old.value}"
                self.context.note(abi.OPCODE_REMOVED, None, member, text)
            elif not same(old, new):
                self._compare_names(old, new, member, by_name)
                self._compare_entry(old, new, member)
        for new in news:
            if id(new) not in taken:
                member = self._enter(new)
                rule = compatible.MEMBER_ADDED if member else compatible.ITEM_ADDED
                self.context.note(rule, new, member, "is added")

    def _enter(self, entry: Entry) -> str:
        """An instruction is an item, and an enumerant a member of its kind."""
        if not isinstance(entry, Instruction):
            return entry.name
        self.context.part = "instruction", entry.name
        return ""

    def _compare_names(
        self, old: Entry, new: Entry, member: str, by_name: dict[str, Entry]
    ) -> None:
        note = self.context.note
        if old.name != new.name and old.name in new.aliases:
            text = f"is renamed to {code(new.name)}, and stays as an alias"
            note(compatible.RENAMED_WITH_ALIAS, new, member, text)
        elif old.name != new.name:
            rule = source.ENUMERATOR_RENAMED if member else source.ITEM_RENAMED
            note(rule, new, member, f"is renamed to {code(new.name)}")
        for alias in old.aliases:
            if alias not in by_name:
                note(source.ITEM_REMOVED, new, member, f"loses the alias {code(alias)}")
            elif by_name[alias] is not new:
                text = f"loses the alias {code(alias)} to {code(by_name[alias].name)}"
                note(_renumbered(member), new, member, text)
        if more := [alias for alias in new.aliases if alias not in _names(old)]:
            note(compatible.MEMBER_ADDED, new, member, f"is also called {listed(more)}")

    def _compare_entry(self, old: Entry, new: Entry, member: str) -> None:
        if old.value != new.value:
            text = f"changes its number from {old.value} to {new.value}"
            self.context.note(_renumbered(member), new, member, text)
        compare_operands(
            self.context, self.kinds, old.operands, new.operands, new, member
        )
        judged = ["value", "operands", "aliases"]
        needs = [{self.current.get(c, c) for c in e.capabilities} for e in (old, new)]
        judged += ["capabilities"] * (needs[0] == needs[1])
        judged += ["extensions"] * (set(old.extensions) == set(new.extensions))
        rules = _ENTRY_FACTS | annotations("capabilities")
        self.context.remaining(old, new, member, *judged, rules=rules)


def _renumbered(member: str) -> Rule:
    return abi.ENUMERATOR_VALUE_CHANGED if member else abi.OPCODE_CHANGED


def _names(entry: Entry) -> tuple[str, ...]:
    return entry.name, *entry.aliases
