"""A report as text for people, JSON, Markdown, or GitHub's annotations."""

from bindsmith.diff.formats.machines import as_github, as_json
from bindsmith.diff.formats.people import as_markdown, as_text
from bindsmith.diff.report import FailOn, Report


def render(report: Report, format_: str, fail_on: FailOn, in_full: bool) -> str:
    if format_ == "json":
        return as_json(report)
    if format_ == "github":
        return as_github(report, fail_on)
    return as_markdown(report) if format_ == "markdown" else as_text(report, in_full)
