"""What to generate, from arguments or from bindsmith.yaml."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from bindsmith.commands.clang_paths import with_paths_moved
from bindsmith.model.diagnostics import Log, Place, failure
from bindsmith.readers.documents.forms import Form, Key, Unnamed
from bindsmith.readers.documents.shapes import (
    BOOLEAN,
    PATH,
    TEXT,
    Invalid,
    Several,
    Text,
)
from bindsmith.readers.native.format import DOCUMENT, FORMAT, HEADER
from bindsmith.readers.native.reader import read_document

StrPath = str | os.PathLike[str]
#: One path or several.
Paths = StrPath | Iterable[StrPath]
#: One word or several.
Words = str | Iterable[str]

JOBS_FILE = "bindsmith.yaml"


class Job(Struct, frozen=True, kw_only=True):
    """The options of `generate`, under their names there."""

    input: tuple[Path, ...] = ()
    overlay: tuple[Path, ...] = ()
    use: tuple[Path, ...] = ()
    only: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    target: tuple[str, ...] = ()
    clang_args: tuple[str, ...] = ()
    name: str | None = None
    library: str | None = None
    haskell_prefix: str | None = None
    lang: tuple[str, ...] = ()
    out: Path | None = None
    #: The folder under which the output goes if there is no `out`.
    home: Path = Path()
    templates: Path | None = None
    raw: bool = False
    strict: bool = False
    run_formatters: bool = False
    #: Its entry in a jobs file.
    place: Place | None = None

    def out_for(self, package: str) -> Path:
        return self.out or self.home / "generated" / package


class _Inputs(Several):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if raw == []:
            raise Invalid("the list of inputs is empty", "name a file")
        return super().read(raw, place, log)


class _Argument(Text):
    """No shell splits it, and clang would take `-I a -DB` for one folder."""

    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = super().read(raw, place, log)
        if "\0" in text or re.search(
            r"^-.*\s--?[A-Za-z]|^-(\w|i[a-z]+|-[a-z-]+)\s", text
        ):
            hint = "list them apart, as in [-I, include, -DSTATIC]"
            raise Invalid(f"`{text:.60}` is not one argument", hint)
        return text


_WORDS, _PATHS = Several(TEXT), Several(PATH)
_JOB = Unnamed(
    "a job",
    {
        "input": Key(_Inputs(PATH), "The files to read.", stand_in=()),
        "out": Key(PATH, "The output folder; generated/NAME by default."),
        "lang": Key(_WORDS, "The languages; rust, c and python by default."),
        "name": Key(TEXT, "The name of the generated packages."),
        "only": Key(_WORDS, "Patterns for the items and modules to generate."),
        "exclude": Key(_WORDS, "Patterns for those to leave out."),
        "overlay": Key(_PATHS, "Overlay files, applied in order."),
        "use": Key(_PATHS, "Descriptions of packages whose types are not repeated."),
        "target": Key(_WORDS, "Target triples; all supported ones by default."),
        "library": Key(TEXT, "The library that exports every function."),
        "haskell_prefix": HEADER["haskell_prefix"],
        "templates": Key(
            PATH, "A folder of templates that override the built-in ones."
        ),
        "raw": Key(BOOLEAN, "Leave the idiomatic layer out."),
        "strict": Key(BOOLEAN, "Fail if anything is skipped."),
        "run_formatters": Key(BOOLEAN, "Run black and rustfmt."),
        "clang_args": Key(Several(_Argument()), "Arguments for reading C headers."),
    },
    dict,
)
JOBS = Form(
    JOBS_FILE,
    {
        "$schema": DOCUMENT.keys["$schema"],
        "format": Key(FORMAT.shape, FORMAT.doc),
        "jobs": Key(
            Several(_JOB), "A list of jobs, each with an `input`.", stand_in=()
        ),
    },
)


def job_options(base: Path = Path(), **options: Any) -> dict[str, Any]:
    """The options that were given, as the attributes of a `Job`. Paths start at `base`."""
    given = {}
    for name, value in options.items():
        if name in ("out", "templates") and value is not None:
            value = base / value
        elif isinstance(getattr(Job(), name), tuple) and value is not None:
            value = (value,) if isinstance(value, str | os.PathLike) else tuple(value)
            if name in ("input", "overlay", "use"):
                value = tuple(base / path for path in value)
            elif name == "clang_args" and base != Path():
                value = with_paths_moved(value, lambda path: str(base / path))
            elif name == "lang":
                value = tuple(
                    word.strip() for words in value for word in words.split(",")
                )
        if value not in (None, (), False):
            given[name] = value
    return given


def options_among(arguments: Mapping[str, Any], *others: str) -> dict[str, Any]:
    """`job_options` of a command's `locals()`, but for the `others`."""
    own = {name: value for name, value in arguments.items() if name not in others}
    return job_options(input=own.pop("inputs", ()), **own)


def jobs_for(options: dict[str, Any], config: StrPath | None) -> list[Job]:
    """One job if there is an input. Otherwise the configured ones, with options applied."""
    if "input" in options:
        if config is not None:
            raise failure(
                "an input and a jobs file were both given", "give one of them"
            )
        return [Job(**options)]
    from bindsmith.backends import DEFAULT_LANGUAGES

    path = Path(config or JOBS_FILE)
    if not path.is_file():
        raise failure(
            f"there is no input, and no {path}",
            f"name an input, or list jobs in {JOBS_FILE}",
        )
    log = Log()
    document, place = read_document(path, JOBS, log)
    if not document["jobs"] and not log.errors:
        log.error(place.at("jobs"), "there are no jobs", "add one with an `input`")
    log.stop_on_errors()
    jobs = []
    for written in document["jobs"]:
        own = job_options(path.parent, **written)
        merged = own | options
        if "lang" in options:
            languages = own.get("lang", DEFAULT_LANGUAGES)
            merged["lang"] = tuple(x for x in options["lang"] if x in languages)
            if not merged["lang"]:
                continue
        jobs.append(Job(home=path.parent, **merged))
    generated = {language for job in jobs for language in job.lang}
    if idle := [x for x in options.get("lang", ()) if x not in generated]:
        hint = "--lang picks among the languages that the jobs have"
        raise failure(f"no job generates `{idle[0]}`", hint, str(path))
    return jobs
