"""Spells in C a length that a compiled call computes from its other arguments."""

from collections.abc import Sequence

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.extension.c_types import CTypes
from bindsmith.backends.python.extension.views import NotCompiled
from bindsmith.model.sizes import Operation, Size
from bindsmith.model.targets import Target
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.lengths import source_of

_TOO_WIDE = "its computed length may need more than 63 bits"


def length_in_c(
    size: Size,
    arguments: Sequence[roles.Argument],
    variables: Sequence[str],
    target: Target,
    c_types: CTypes,
    context: Context,
) -> str:
    """Spell a length as an `int64_t` expression that cannot overflow.

    `variables` has the C variable of each argument.
    """
    layouts = context.package.layouts

    def operand(path: str) -> tuple[str, int]:
        position, member = source_of(path, arguments, context.index)
        source, value = arguments[position], variables[position]
        type_ = member[1].type if member else source.param.type
        c_type, width = (
            c_types.passed(type_, target),
            layouts.extent(type_, target).size,
        )
        if c_type.kind not in ("signed", "unsigned") or getattr(
            source, "by_pointer", False
        ):
            raise NotCompiled(f"it computes a length from a {type_}")
        if member:
            record, field = member
            offset = layouts.record(record, target).offsets[record.fields.index(field)]
            value = f"bs_word_at((const char *){value}.address + {offset}, {width})"
        return f"(int64_t)({c_type.name}){value}", 1 << 8 * width

    def spelled(part: Size) -> tuple[str, int]:
        """The expression, and a number that its magnitude does not exceed."""
        if isinstance(part, int):
            text, bound = f"INT64_C({part})", abs(part)
        elif not isinstance(part, Operation):
            text, bound = operand(part)
        else:
            (left, most), (right, other) = spelled(part.left), spelled(part.right)
            text = f"({left} {part.operator} {right})"
            bound = {"*": most * other, "/": most}.get(part.operator, most + other)
        if bound >= 2**63:
            raise NotCompiled(_TOO_WIDE)
        return text, bound

    return spelled(size)[0]
