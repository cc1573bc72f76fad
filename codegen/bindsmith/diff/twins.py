"""Comparing twins, the Rust structs that borrow their slices, and the wrappers that take them."""

from bindsmith.diff.context import DiffContext
from bindsmith.diff.rules import source
from bindsmith.diff.side import Side
from bindsmith.model.items import Record, Routine
from bindsmith.passes import descriptor_members as descriptors

#: A setter's fields, each with whether it is optional and whether it is written to.
_Setter = tuple[tuple[str, bool, bool], ...]


def compare_twins(context: DiffContext, old: Record, new: Record) -> None:
    """Report a twin that is gone, or whose constructor or setters changed."""
    before = context.old.model.borrowing.twins.get(
        id(context.variant(old, context.old))
    )
    if before is None:
        return
    after = context.new.model.borrowing.twins.get(id(context.variant(new, context.new)))
    olds, news = _setters(before), _setters(after) if after else {}
    required = [
        [s for s, is_required in some.items() if is_required] for some in (olds, news)
    ]
    if required[0] != required[1] or not olds.keys() <= news.keys():
        text = "gets another borrowing twin" if after else "loses its borrowing twin"
        context.note(source.WRAPPER_CHANGED, new, "", text, "", ("rust",))


def compare_second_wrappers(context: DiffContext, old: Routine, new: Routine) -> None:
    """Report a lost wrapper that takes twins.

    `old` and `new` are the variants on the context's target.
    """
    before, after = _second_wrapper(old, context.old), _second_wrapper(new, context.new)
    if before is not None and (after is None or before > after):
        text = f"loses its {'safe ' * before}wrapper that takes twins"
        context.note(source.WRAPPER_CHANGED, new, "", text, "", ("rust",))


def _second_wrapper(routine: Routine, side: Side) -> bool | None:
    """Whether the wrapper that takes twins is safe, or None if there is no such wrapper."""
    model = side.model
    plan = routine.safe and model.borrowing.second_plan(routine, model.plan_of(routine))
    return model.safety.of_call(routine, plan) if plan else None


def _setters(descriptor: descriptors.Descriptor) -> dict[_Setter, bool]:
    """Map each setter to whether the twin's `new` also takes its values."""
    setters: dict[_Setter, bool] = {}
    for member in descriptor.members:
        if isinstance(member, descriptors.Counted):
            for runs in member.runs_by_setter():
                fields = ((r.field.name, r.field.optional, r.is_written) for r in runs)
                setters[tuple(fields)] = member.is_required
        elif not isinstance(member, descriptors.Unchecked):
            is_written = isinstance(member, descriptors.One) and member.is_written
            is_required = descriptor.requires(member)
            setters[((member.field.name, False, is_written),)] = is_required
    return setters
