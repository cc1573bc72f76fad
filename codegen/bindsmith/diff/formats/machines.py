"""The formats that programs read."""

import msgspec

from bindsmith.diff.formats.people import line_of, verdict
from bindsmith.diff.report import FailOn, Report

_IN_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_TEXT | str.maketrans({":": "%3A", ",": "%2C"})


def as_json(report: Report) -> str:
    return msgspec.json.format(msgspec.json.encode(report), indent=1).decode() + "\n"


def as_github(report: Report, fail_on: FailOn) -> str:
    """Workflow commands: an error for what fails the run, and milder ones for the rest."""
    lines = []
    for change in report.changes:
        mild = "notice" if change.level == "compatible" else "warning"
        properties = {"file": change.file, "line": change.line} if change.file else {}
        properties["title"] = f"{change.rule} ({change.level})"
        kind = "error" if change.fails(fail_on) else mild
        lines.append(_command(kind, line_of(change), **properties))
    lines += [_command("warning", warning) for warning in report.warnings]
    return "\n".join([*lines, verdict(report), ""])


def _command(kind: str, text: str, **properties: object) -> str:
    pairs = (f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    return f"::{kind} {','.join(pairs)}".rstrip() + f"::{text.translate(_IN_TEXT)}"
