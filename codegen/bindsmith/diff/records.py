"""Comparing two records, with the records that are written inside them."""

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.facts import same
from bindsmith.diff.fields import (
    Inner,
    compare_field_facts,
    compare_fields,
    pair_members,
)
from bindsmith.diff.growth import obstacle_to_growth
from bindsmith.diff.members import (
    Spans,
    frame_of,
    members_of_record,
    scalars_of,
)
from bindsmith.diff.reach import is_passed_by_value
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.twins import compare_twins
from bindsmith.diff.words import code, joined, kind_of, listed
from bindsmith.model.items import Field, Record
from bindsmith.model.types import Named
from bindsmith.passes.chains import heads_of

_PACKING = ("union", "pack", "packed", "align")
_REPACKED = "has another alignment, as its `align` or packing changes"
_REFRAMED = "changes its packing, alignment, padding or grouping"


def compare_records(context: DiffContext, old: Record, new: Record) -> None:
    pending: list[Inner] = [(old, new, "")]
    start = len(context.findings)
    seen = set()
    while pending:
        before, after, path = pending.pop()
        if (id(before), id(after)) not in seen:
            seen.add((id(before), id(after)))
            _RecordComparison(context, before, after, path).compare(pending)
    if all(finding.rule.level == "compatible" for finding in context.findings[start:]):
        compare_twins(context, old, new)


class _RecordComparison:
    def __init__(
        self, context: DiffContext, old: Record, new: Record, path: str
    ) -> None:
        self.context, self.old, self.new, self.path = context, old, new, path
        self.prefix = f"{path}." if path else ""
        self.olds = members_of_record(old, context.old, context.target)
        self.news = members_of_record(new, context.new, context.target)
        self.members = pair_members(context, self.olds, self.news)
        self.moved = [(o, n) for o, n in self.members.pairs if o.offset != n.offset]

    def compare(self, inner: list[Inner]) -> None:
        context = self.context
        found_before = len(context.findings)
        unreported = effects = self._effects()
        new_names = {old.name: new.name for old, new in self.members.pairs}
        has_renames = any(before != after for before, after in new_names.items())
        for old, new in self.members.pairs:
            name = self.prefix + old.name
            # The type of a case may have changed even if the field is written the same.
            if has_renames or old.field.cases or not same(old.field, new.field):
                compare_field_facts(context, old.field, new.field, name, new_names)
            if compare_fields(context, old, new, name, unreported, inner):
                unreported = ""
        is_reframed = self._compare_frames()
        edits = self._edits() or [_REFRAMED] * is_reframed
        if self._is_growth():
            obstacle = obstacle_to_growth(self.old, context.old)
            if not obstacle:
                text = f"{joined(edits)} at its end"
                context.note(
                    compatible.STRUCT_EXTENDED, self.new, self.path, text, effects
                )
                return
            edits[-1] += f", and cannot grow, as {obstacle}"
        if effects and edits:
            rule = abi.SIZE_CHANGED if effects[:4] == "size" else abi.ALIGNMENT_CHANGED
            rule = abi.FIELD_MOVED if self.moved else rule
            context.note(rule, self.new, self.path, joined(edits), effects)
            if (
                rule is abi.SIZE_CHANGED
                and "alignment" in effects
                and self._is_repacked
            ):
                # A waiver for `size-changed` never expires, so it must not hide this
                # change.
                context.note(abi.ALIGNMENT_CHANGED, self.new, self.path, _REPACKED)
            self._note_losses()
        elif edits:
            # Without edits, any change of layout comes from a type that has its own report.
            self._note_same_layout()
            if len(context.findings) == found_before:
                context.note(
                    compatible.ANNOTATION_CHANGED, self.new, self.path, edits[0]
                )

    def _is_growth(self) -> bool:
        """Whether an extensible struct only gains fields after those that it had."""
        members, context = self.members, self.context
        if not (self.old.extensible and self.new.extensible and members.added):
            return False
        if self._is_repacked:
            return False
        if self.moved or members.removed or members.reserved:
            return False
        end = max((old.offset + old.width for old in self.olds), default=0)
        if any(field.default == "sizeof" for field in self.old.fields):
            # The callee cannot tell a field in the old padding from that padding.
            end = 8 * context.old.model.layout_of(self.old, context.target).size
        return all(member.offset >= end for member in members.added)

    @property
    def _is_repacked(self) -> bool:
        return any(getattr(self.old, k) != getattr(self.new, k) for k in _PACKING[1:])

    def _compare_frames(self) -> bool:
        """Compare the packing and the anonymous parts of two records.

        Return whether they differ.
        """
        context = self.context
        frames = [
            frame_of(self.old, context.old, context.target),
            frame_of(self.new, context.new, context.target),
        ]
        shapes = [[shape for part in f if (shape := _shape(part))] for f in frames]
        judged = ("fields", "nested", "type", "bits", *_PACKING)
        rules = annotations("extensible", "extends")
        if self._loses_head():
            rules["extends"] = source.WRAPPER_CHANGED
        if shapes[0] != shapes[1]:
            context.remaining(self.old, self.new, self.path, *judged, rules=rules)
            return True
        unnamed = (
            [p for p in f if isinstance(p, Record) or p.anonymous] for f in frames
        )
        for old, new in zip(*unnamed, strict=True):
            context.remaining(old, new, self.path, *judged, rules=rules)
        # The same anonymous parts may still hold other members, or be in another order.
        depths = [[len(m.within) for m in side] for side in (self.olds, self.news)]
        return depths[0] != depths[1] or _shaping_positions(
            frames[0]
        ) != _shaping_positions(frames[1])

    def _loses_head(self) -> bool:
        """Whether the record can no longer be chained to some struct.

        An alias of a renamed struct counts.
        """
        index = self.context.new.index
        kept = {id(head) for head in heads_of(self.new, index)}
        return any(
            head.name not in index.types
            or id(index.item_behind(Named(head.name))) not in kept
            for head in heads_of(self.old, self.context.old.index)
        )

    def _edits(self) -> list[str]:
        """Describe the edits to the record itself that can move its members."""
        members = self.members
        gone = members.removed + members.reserved
        edits = [
            f"{verb} {listed([member.name for member in some])}"
            for verb, some in (("gains", members.added), ("loses", gone))
            if some
        ]
        position = {id(member): number for number, member in enumerate(self.news)}
        successor = {id(old): position[id(new)] for old, new in members.pairs}
        order = [successor[id(m)] for m in self.olds if id(m) in successor]
        if order != sorted(order):
            edits.append("reorders its fields")
        if self.old.union != self.new.union:
            edits.append(f"becomes a {kind_of(self.new)}")
        return edits

    def _effects(self) -> str:
        """Describe how the size, the alignment and the offsets changed."""
        context = self.context
        before = context.old.model.layout_of(self.old, context.target)
        after = context.new.model.layout_of(self.new, context.target)
        effects = []
        if before.size != after.size:
            effects.append(f"size {before.size} to {after.size}")
        if before.align != after.align:
            effects.append(f"alignment {before.align} to {after.align}")
        if self.moved:
            old, new = self.moved[0]
            has_bits = old.field.bits or new.field.bits
            unit, bits = ("bit", 1) if has_bits else ("offset", 8)
            others = f" and {len(self.moved) - 1} more moved" if self.moved[1:] else ""
            effects.append(
                f"{code(old.name)} from {unit} {old.offset // bits} "
                f"to {new.offset // bits}{others}"
            )
        return ", ".join(effects)

    def _holds_the_same(self) -> bool:
        """Whether the added members contain the removed ones, as when they move into a
        new struct.
        """
        context, members = self.context, self.members
        if not (members.removed and members.added):
            return False
        before = scalars_of(members.removed, context.old, context.target)
        after = scalars_of(members.added, context.new, context.target)
        return bool(before and after and before <= after)

    def _note_losses(self) -> None:
        """Report what is lost along with a changed layout, so that a waiver of the
        layout cannot hide it.
        """
        self._note_reserved()
        for member in self.members.removed:
            name = self.prefix + member.name
            self.context.note(source.FIELD_REMOVED, self.new, name, "is removed")
        self._note_kind()

    def _note_reserved(self) -> None:
        for member in self.members.reserved:
            text = f"makes room for {listed([new.name for new in self.members.added])}"
            name = self.prefix + member.name
            self.context.note(source.RESERVED_USED, self.new, name, text)

    def _note_kind(self) -> None:
        if self.old.union != self.new.union:
            text, languages = f"becomes a {kind_of(self.new)}", ("rust", "c")
            self.context.note(
                source.KIND_CHANGED, self.new, self.path, text, "", languages
            )

    def _note_same_layout(self) -> None:
        context, members, prefix = self.context, self.members, self.prefix
        self._note_reserved()
        newcomers = Spans([] if self._holds_the_same() else members.added)
        for member in members.removed:
            name = prefix + member.name
            if not member.in_union and (heir := newcomers.overlapping(member)):
                text = f"gives its bytes to {code(f'{heir.name}: {heir.field.type}')}"
                context.note(abi.FIELD_REPLACED, heir.field, name, text)
            else:
                context.note(source.FIELD_REMOVED, self.new, name, "is removed")
        vacated = Spans(members.removed + members.reserved)
        # A Rust literal of a record with bit-fields already ends in `..Default::default()`.
        has_bits = any(member.field.bits for member in self.olds)
        for member in members.added:
            if member.in_union or not vacated.overlapping(member):
                is_free = member.in_union or (member.field.bits and has_bits)
                rule = compatible.MEMBER_ADDED if is_free else source.FIELD_ADDED
                context.note(rule, member.field, prefix + member.name, "is added")
        self._note_kind()
        old = context.old.model.by_value.registers_of(self.old, context.target)
        new = context.new.model.by_value.registers_of(self.new, context.target)
        if old != new and is_passed_by_value(self.old, context.old):
            text = "is passed in other registers"
            context.note(abi.REGISTERS_CHANGED, self.new, self.path, text)


def _shape(part: Record | Field) -> tuple[object, ...]:
    """What a record or a field contributes to the layout, apart from its named members."""
    if isinstance(part, Record):
        return tuple(getattr(part, name) for name in _PACKING)
    if part.anonymous:
        return part.bits, part.bits is not None and part.type, part.align, part.packed
    return (part.align, part.packed) if part.align or part.packed else ()


def _shaping_positions(frame: list[Record | Field]) -> list[int]:
    return [position for position, part in enumerate(frame) if _shape(part)]
