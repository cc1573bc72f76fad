"""Runs back ends from other packages. They get plain data, whose keys are stable."""

from bindsmith.backends.package import File, Package, Plan
from bindsmith.backends.plain_view import plain_view
from bindsmith.model.api import Skipped
from bindsmith.model.diagnostics import failure
from bindsmith.readers.plugins import BACKENDS, load_plugin


def plan(language: str, package: Package) -> Plan:
    plugin = load_plugin(BACKENDS, language)
    assert plugin
    skipped: list[Skipped] = []
    try:
        files = plugin(plain_view(package), lambda *why: skipped.append(Skipped(*why)))
    except ValueError as error:
        raise failure(f"the {language} back end: {error}") from error
    return Plan(
        [File(path, "text.j2", {"text": text}) for path, text in files.items()], skipped
    )
