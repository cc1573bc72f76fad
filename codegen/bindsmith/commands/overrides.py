"""Finding the files under --templates that would have no effect."""

import os
from pathlib import Path

from bindsmith.backends.render import TEMPLATES
from bindsmith.model.diagnostics import Diagnostic, did_you_mean


def idle_overrides(folder: Path) -> list[Diagnostic]:
    """A warning for each that replaces no template, and that no other names."""
    built_in, own = _templates_in(TEMPLATES), _templates_in(folder)
    text = b"\n".join(path.read_bytes() for path in own.values())
    hint = "give it the path that it has among the built-in ones, such as c/record.h.j2"
    return [
        Diagnostic(
            "this replaces no template", did_you_mean(name, built_in, hint), str(path)
        )
        for name, path in own.items()
        if name not in built_in and os.fsencode(name) not in text
    ]


def _templates_in(folder: Path) -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*.j2") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}
