"""Turning suggestions into an overlay's lines.

Many equal ones become one line with a `where`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

import yaml
from msgspec import Struct

from bindsmith.model.api import Api
from bindsmith.model.items import Callback, Node, Routine
from bindsmith.model.overlay import Where
from bindsmith.model.types import Type
from bindsmith.model.walk import members_of
from bindsmith.passes.overlay.where import TypePicker
from bindsmith.suggest.clues import shared_prefix

_SECTIONS = ("errors", "handles", "edit")
#: A rule with fewer matches than this is easier to review line by line.
_WORTH_A_RULE = 4
_PREAMBLE = """\
# A draft by `bindsmith suggest`. Each line is a guess, and a wrong one can crash a program:
# check it against the library's manual, and then correct or delete it.
# Look for calls that free or take over a handle, too: without `consumed`, it is freed twice.
# The draft vouches for nothing, so Rust's calls stay `unsafe`.
format: 1
"""


class Suggestion(Struct, frozen=True):
    section: str
    path: tuple[str, ...]
    keys: Mapping[str, object]
    reason: str
    #: For an edit, the type of the member or of the function's result, if the same edit
    #: is likely to suit others of that type.
    type: Type | None = None


class Line(Struct):
    section: str
    path: str
    keys: dict[str, object]
    reason: str
    #: The reason that Bindsmith would refuse this line, if any. It is then written as a
    #: comment.
    objection: str = ""


def lines_of(suggestions: Sequence[Suggestion], api: Api) -> list[Line]:
    """Turn suggestions into lines.

    Wildcard rules come first, so that single lines override them.
    """
    alike: dict[object, list[Suggestion]] = {}
    for each in suggestions:
        if each.type is not None:
            kind = len(each.path), each.type, repr(each.keys)
            alike.setdefault(kind, []).append(each)
    picker = TypePicker(api.items)
    rules: list[Line] = []
    singles: list[Suggestion] = []
    covered: set[int] = set()
    for group in alike.values():
        if len(group) >= _WORTH_A_RULE and (found := _rule(group, api, picker)):
            rules.append(found[0])
            singles += found[1]
            covered.update(map(id, group))
    singles += [each for each in suggestions if id(each) not in covered]
    return rules + sorted(_merged(singles), key=lambda line: line.path)


def leave_out(line: Line, objection: str, lines: list[Line]) -> None:
    """Turn a line into a comment.

    If it was an exception to a wildcard rule, that part is kept.
    """
    exception = {key: None for key, value in line.keys.items() if value is None}
    if not line.objection and exception and exception != line.keys:
        kept = Line(
            line.section, line.path, dict(exception), "unlike the others of its type"
        )
        lines.insert(lines.index(line), kept)
    line.objection = f"left out: {objection}"


def render(lines: Sequence[Line]) -> tuple[str, dict[int, Line]]:
    """The overlay's text, and the line at each line number."""
    rows, numbered = _PREAMBLE.splitlines(), {}
    for section in _SECTIONS:
        by_path: dict[str, list[Line]] = {}
        for line in lines:
            if line.section == section:
                by_path.setdefault(line.path, []).append(line)
        if by_path:
            rows += ["", f"{section}:"]
        for path, own in by_path.items():
            lead = f"{_flow(path)}:"
            if sum(not line.objection for line in own) > 1:
                rows.append(f"  {lead}")
                lead = "  -"
            for line in own:
                mark, reason = (
                    ("# ", line.objection) if line.objection else ("", line.reason)
                )
                rows.append(f"  {mark}{lead} {_flow(line.keys)}  # {_one_line(reason)}")
                numbered[len(rows)] = line
    return "\n".join(rows) + "\n", numbered


def _rule(
    group: list[Suggestion], api: Api, picker: TypePicker
) -> tuple[Line, list[Suggestion]] | None:
    """Replace a group with one wildcard line and its exceptions.

    None if that is not much shorter.
    """
    first = group[0]
    assert first.type is not None
    glob = shared_prefix([each.path[0] for each in group]) + "*"
    is_member = len(first.path) == 2
    where = Where(type=(first.type,)) if is_member else Where(returns=(first.type,))
    picked = dict(_picked(api, glob, where, picker))
    others = picked.keys() - {each.path for each in group}
    if 2 * (len(others) + 1) > len(group):
        return None
    exceptions = []
    for path in sorted(others):
        # An exception removes the key, which would also remove a value that the input had.
        if any(getattr(picked[path], _attribute(key), None) for key in first.keys):
            return None
        # `error` and `status` have no effect on a callback, so it needs no exception.
        is_idle = type(picked[path]) is Callback and "string" not in first.keys
        if not is_idle and any(
            hasattr(picked[path], _attribute(k)) for k in first.keys
        ):
            reason = f"unlike the others of type `{first.type}`"
            exceptions.append(
                Suggestion("edit", path, dict.fromkeys(first.keys), reason)
            )
    keys = {
        "where": {"type" if is_member else "returns": str(first.type)},
        **first.keys,
    }
    reason = f"{len(group)} like `{'.'.join(first.path)}`: {first.reason}"
    return Line("edit", f"{glob}.*" if is_member else glob, keys, reason), exceptions


def _attribute(key: str) -> str:
    return "direction" if key == "dir" else key


def _picked(
    api: Api, glob: str, where: Where, picker: TypePicker
) -> Iterator[tuple[tuple[str, ...], Node]]:
    """Yield each node that a wildcard rule would change, with its path."""
    for item in api.items:
        if not fnmatchcase(item.name, glob):
            continue
        if where.type:
            for member in members_of(item):
                if picker.picks(where, member, item):
                    yield (item.name, member.name), member
        elif isinstance(item, Routine) and picker.picks(where, item, None):
            yield (item.name,), item


def _merged(suggestions: Iterable[Suggestion]) -> Iterable[Line]:
    lines: dict[tuple[str, tuple[str, ...]], Line] = {}
    for each in suggestions:
        blank = Line(each.section, ".".join(each.path), {}, "")
        line = lines.setdefault((each.section, each.path), blank)
        line.keys |= {
            key: line.keys.get(key) if value is None else value
            for key, value in each.keys.items()
        }
        if each.reason not in line.reason:
            line.reason = "; ".join(filter(None, (line.reason, each.reason)))
    return lines.values()


def _flow(value: object) -> str:
    """A value as YAML on one line."""
    text = yaml.safe_dump(
        [value], default_flow_style=True, sort_keys=False, width=1 << 30
    )
    return text.strip()[1:-1]


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)
