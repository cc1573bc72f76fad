"""The file that `import` writes. A checksum in it tells whether it was edited since."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from bindsmith.commands.job import Job
from bindsmith.commands.load import load
from bindsmith.commands.manifest import digest, with_unix_line_ends
from bindsmith.commands.output import is_current, loss
from bindsmith.commands.staging import Step, carry_out, locked, read_if_present
from bindsmith.model.api import Api
from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, failure
from bindsmith.model.folders import seen_from
from bindsmith.readers.documents.dump import dump_json, dump_yaml
from bindsmith.readers.native.writer import document_of

_NOTE = b"Written by `bindsmith import`, checksum "
_NOTE_LINE = re.compile(rb"(?m)^.{0,20}%s([0-9a-f]{16}).{0,3}\n" % _NOTE)


class Syntax(NamedTuple):
    dump: Callable[[dict[str, Any]], str]
    #: The format of a comment line.
    comment: bytes


_YAML = Syntax(dump_yaml, b"# %s\n")
_JSON = Syntax(dump_json, b' "$comment": "%s",\n')


def syntax_of(path: Path) -> Syntax:
    syntax = {".yaml": _YAML, ".yml": _YAML, ".json": _JSON}.get(path.suffix.lower())
    if syntax is None:
        hint = "end it in .yaml or .json"
        raise failure("this is neither YAML nor JSON", hint, str(path))
    return syntax


def update_file(path: Path, api: Api, log: Log, *, check: bool, force: bool) -> bool:
    """Makes `path` describe `api`, unless `check` is set. Returns whether it differed."""
    syntax = syntax_of(path)
    api = replace(api, include_dirs=seen_from(path.parent, api.include_dirs))
    content = syntax.dump(document_of(api)).encode()
    real = Path(os.path.realpath(path)) if path.is_symlink() else path
    with locked([] if check else [real.parent]):
        existing = read_if_present(real)
        text, checksum = _without_note(existing or b"")
        if is_current(text, content):
            return False
        steps = [Step(real.parent, real, _with_note(content, syntax))]
        # An empty file, as `mktemp` makes, has nothing to lose.
        if existing and checksum != digest(text) and not force:
            copy = real.with_name(f"{real.name}.orig")
            if checksum or os.path.lexists(copy) or not _is_import(path, text, api):
                found = loss(path, edited=bool(checksum))
                (log.warnings if check else log.errors).append(found)
            elif not check:
                steps.insert(0, Step(real.parent, copy, existing))
                message = (
                    f"this had no checksum, so its old text is kept as {copy.name}"
                )
                hint = "delete that file, unless you had edited this one"
                log.warnings.append(Diagnostic(message, hint, str(path)))
        log.stop_on_errors()
        if not check:
            carry_out(steps)
    return True


def _with_note(content: bytes, syntax: Syntax) -> bytes:
    """Puts the checksum on the line after `format`."""
    end = content.index(b"\n", content.index(b"format")) + 1
    note = syntax.comment % (_NOTE + digest(content).encode())
    return content[:end] + note + content[end:]


def _without_note(content: bytes) -> tuple[bytes, str]:
    """Split a file into its text without the checksum line, and that checksum, or "" if it has none."""
    content = with_unix_line_ends(content)
    if note := _NOTE_LINE.search(content, 0, 1000):
        return content[: note.start()] + content[note.end() :], note[1].decode()
    return content, ""


def _is_import(path: Path, text: bytes, api: Api) -> bool:
    """Whether a file describes this package exactly as `import` would write it.

    Version 0.1.0 wrote no checksum, so its files can only be recognised by their form.
    """
    try:
        old = load(Job(input=(path,)), Log()).declared
    except BindsmithError:
        return False
    written = syntax_of(path).dump(document_of(old)).encode()
    return old.name == api.name and written == text
