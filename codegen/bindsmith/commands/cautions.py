"""Warnings about likely mistakes in a job that can still run."""

import os
import sys
from collections.abc import Container, Iterable
from pathlib import Path

from bindsmith.commands.job import EXTRA_FILES, Job
from bindsmith.model.api import HEADER_SUFFIXES, Api, Skipped
from bindsmith.model.diagnostics import Diagnostic, Log, did_you_mean
from bindsmith.model.items import Function
from bindsmith.model.walk import of_kinds

_C_HEADERS = """assert complex ctype errno fenv float inttypes iso646 limits locale math
    setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib
    stdnoreturn string tgmath threads time uchar wchar wctype"""
#: Names of standard modules and headers. A package with such a name would clash with them.
_STANDARD_NAMES = {
    "c": (frozenset(_C_HEADERS.split()), "C's standard library also has a `{}.h`"),
    "python": (
        sys.stdlib_module_names,
        "Python's standard library also has a module `{}`",
    ),
}
#: The suffixes of runtime files, which are copied and not rendered.
_SOURCES = (".rs", ".h", ".hs", ".py")


def refuse_skipped(skipped: Iterable[Skipped], log: Log) -> None:
    for item in skipped:
        log.error(None, f"skipped {item}", "exclude it, or leave --strict out")


def warn_of_slips(job: Job, api: Api, languages: Container[str], log: Log) -> None:
    log.warnings += _idle_overrides(job.templates) if job.templates else ()
    for language, (names, message) in _STANDARD_NAMES.items():
        if language in languages and api.name in names:
            hint = "choose another with --name"
            log.warn(api.at("api"), message.format(api.name), hint)
    if "python" in languages and not any(t.python_platform for t in api.targets):
        message = "Python supports none of these targets, so its package works nowhere"
        log.warn(None, message, "leave it out, with --lang rust,c")
    if job.python_extension and "python" not in languages:
        message = "--python-extension has no effect, as Python is not generated"
        log.warn(None, message, "add python to --lang")
    if _lacks_library(job, api) and ("rust" in languages or "python" in languages):
        message = "no library is named, so the bindings link and load none"
        hint = (
            "pass --library NAME, or --library '' if the program itself has the symbols"
        )
        log.warn(None, message, hint)
    if _has_doubled_prefix(api):
        message = f"the library `{api.library}` means the file `lib{api.library}.so`"
        hint = f"name it as you would after -l: `{api.library.removeprefix('lib')}`"
        log.warn(None if job.library else api.at("library"), message, hint)
    if job.exclude and not api.items:
        log.warn(None, "--exclude leaves nothing to generate")


def _lacks_library(job: Job, api: Api) -> bool:
    """Whether a header's functions need a library, and the user has named none."""
    if api.library or job.library is not None:
        return False
    if not any(path.suffix.lower() in HEADER_SUFFIXES for path in job.input):
        return False
    functions = of_kinds(api.items, (Function,))
    linked = [f for f in functions if not (f.inline or f.loader) and f.body is None]
    return bool(linked) and not any(function.library for function in linked)


def _has_doubled_prefix(api: Api) -> bool:
    """Whether the library's name starts with the `lib` that the system will add to it.

    Windows adds none, so there such a name may be right.
    """
    is_bare = "." not in api.library and "/" not in api.library
    is_for_windows = any(target.windows for target in api.targets)
    return api.library.startswith("lib") and is_bare and not is_for_windows


def _idle_overrides(folder: Path) -> list[Diagnostic]:
    """Warn of each template that has no effect.

    Such a template replaces no built-in one, adds no file, and is not included by another.
    """
    from bindsmith.backends.render import TEMPLATES

    built_in = _files_in(TEMPLATES)
    # Any other file, such as a README, is not meant as a template.
    own = {
        name: path
        for name, path in _files_in(folder).items()
        if name.endswith(".j2")
        or f"{name}.j2" in built_in
        or (path.parent.name == "runtime" and path.suffix in _SOURCES)
    }
    texts = {name: path.read_bytes() for name, path in own.items()}
    hint = (
        "give it the path that it has among the built-in ones, such as c/record.h.j2, "
        f"or move it under {EXTRA_FILES}/ to add a file"
    )
    return [
        Diagnostic(
            "this replaces no template", did_you_mean(name, built_in, hint), str(path)
        )
        for name, path in own.items()
        if name not in built_in
        and not name.startswith(f"{EXTRA_FILES}/")
        and not any(_mentions(texts[other], name) for other in own if other != name)
    ]


def _mentions(template: bytes, name: str) -> bool:
    """Whether a template mentions the file `name`. A mention of `name.j2` does not count."""
    return os.fsencode(name) in template.replace(os.fsencode(f"{name}.j2"), b"")


def _files_in(folder: Path) -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}
