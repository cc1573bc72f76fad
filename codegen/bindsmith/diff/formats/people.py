"""The text and Markdown formats.

`words.code` has already escaped the inputs' text for both.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import fill, shorten

from bindsmith.diff.report import Change, Report
from bindsmith.diff.rules import compatible
from bindsmith.diff.rules.rule import LANGUAGES, LEVELS, Level
from bindsmith.diff.words import code, joined
from bindsmith.model.diagnostics import counted

_HEADINGS: dict[Level, str] = {
    "abi": "Built programs break",
    "source": "Programs stop compiling",
    "compatible": "Compatible",
}
_WIDTH = 100
# A report with more lines than this is summarised.
_MOST_LINES = 1000
_FEWEST_IN_A_LIST = 3
_COMMONEST, _WIDEST = 6, 5


def line_of(change: Change) -> str:
    line = change.message
    if change.languages == LANGUAGES:
        line += " (every language)"
    elif change.languages:
        line += f" ({joined([name.title() for name in change.languages])})"
    return line + (f"; waived: {code(change.reason)}" if change.reason else "")


def verdict(report: Report) -> str:
    if not report.changes and not report.waived:
        return "No changes."
    levels = Counter(change.level for change in report.changes)
    counts = [f"{levels[level]:,} {level}" for level in LEVELS if levels[level]]
    counts += [f"{len(report.waived):,} waived"] * bool(report.waived)
    total = counted(len(report.changes) + len(report.waived), "change")
    return f"{total}: {', '.join(counts)}. A {report.bump} bump is due."


def as_text(report: Report, in_full: bool) -> str:
    lines: list[str] = []
    is_short = in_full or len(report.changes) <= 10 * _MOST_LINES
    for heading, changes in _sections(report) if is_short else ():
        lines.append(heading)
        for rule, entry, is_list in _entries(changes):
            line = f"  [{rule}] {entry}"
            lines += _wrapped(line).split("\n") if is_list else [line]
        lines.append("")
    if not is_short or (len(lines) > _MOST_LINES and not in_full):
        lines = list(_summary(report))
    lines += [f"warning: {warning}" for warning in report.warnings]
    return "\n".join([*lines, verdict(report), ""])


def as_markdown(report: Report) -> str:
    versions = report.old_version, report.new_version
    title = "## API changes"
    if all(versions) and versions[0] != versions[1]:
        title += f" from {code(versions[0])} to {code(versions[1])}"
    lines = [title, "", verdict(report), ""]
    for warning in report.warnings:
        lines += [f"> Warning: {warning}", ""]
    for heading, changes in _sections(report):
        lines += [f"### {heading}", ""]
        lines += [f"- {entry} (`{rule}`)" for rule, entry, _ in _entries(changes)]
        lines.append("")
    return "\n".join(lines)


def _wrapped(line: str) -> str:
    return fill(
        line,
        _WIDTH,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _sections(report: Report) -> Iterator[tuple[str, Sequence[Change]]]:
    for level, heading in _HEADINGS.items():
        if changes := [change for change in report.changes if change.level == level]:
            yield heading, changes
    if report.waived:
        yield "Waived", report.waived


def _entries(changes: Sequence[Change]) -> Iterator[tuple[str, str, bool]]:
    """Yield a rule, a line, and whether the line lists several changes that have the
    same message.
    """
    groups: dict[tuple[str, str, str, str], list[Change]] = {}
    for change in changes:
        predicate = line_of(change).split("`", 2)[-1] if change.item else change.message
        owner = change.item if change.rule == compatible.MEMBER_ADDED.id else ""
        noun = "member" if change.member else change.kind
        groups.setdefault((change.rule, predicate, noun, owner), []).append(change)
    for (rule, predicate, noun, owner), group in groups.items():
        if len(group) < _FEWEST_IN_A_LIST:
            yield from ((rule, line_of(change), False) for change in group)
            continue
        start = f"each of {counted(len(group), noun)}{predicate}"
        if predicate == " is added":
            start = counted(len(group), f"new {noun}") + (
                owner and f" of {code(owner)}"
            )
        names = (f"{'' if owner else c.item}.{c.member}".strip(".") for c in group)
        yield rule, f"{start}: {', '.join(map(code, names))}", True


def _summary(report: Report) -> Iterator[str]:
    for heading, changes in _sections(report):
        rules = Counter(change.rule for change in changes).most_common()
        counts = [f"{count:,}\0{rule}" for rule, count in rules[:_COMMONEST]]
        if rest := sum(count for _, count in rules[_COMMONEST:]):
            counts.append(f"{rest:,}\0others")
        yield f"{heading}: {len(changes):,}"
        yield _wrapped("    " + ", ".join(counts)).replace("\0", " ")
    reaching = [(sum(map(len, c.reach.values())), c) for c in report.changes if c.reach]
    if reaching:
        yield "Furthest reach"
    for count, change in sorted(reaching, key=lambda pair: -pair[0])[:_WIDEST]:
        cause = change.message.rpartition("; this changes")[0]
        yield "    " + shorten(
            f"{counted(count, 'item')}: {cause}", _WIDTH - 4, placeholder="..."
        )
    yield "This is a summary: --all lists every change, and --only picks some."
