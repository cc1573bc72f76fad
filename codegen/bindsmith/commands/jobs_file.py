"""The jobs in bindsmith.yaml."""

import re
from pathlib import Path
from typing import Any

from bindsmith.backends import DEFAULT_LANGUAGES
from bindsmith.commands.job import SEVERAL_LIBRARIES, Job, StrPath, job_options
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

JOBS_FILE = "bindsmith.yaml"


class _Inputs(Several):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if raw == []:
            raise Invalid("the list of inputs is empty", "name a file")
        return super().read(raw, place, log)


class _Argument(Text):
    """One argument for clang. Several in one string are refused, since no shell splits them.

    clang would take `-I a -DB` for a single folder.
    """

    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = super().read(raw, place, log)
        if "\0" in text or re.search(
            r"^-.*\s--?[A-Za-z]|^-(\w|i[a-z]+|-[a-z-]+)\s", text
        ):
            hint = "give each its own entry, as in [-I, include, -DSTATIC]"
            raise Invalid(f"`{text:.60}` is not one argument", hint)
        return text


class _Library(Text):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if isinstance(raw, list):
            raise Invalid("`library` takes one value, not a list", SEVERAL_LIBRARIES)
        return super().read(raw, place, log)


_WORDS, _PATHS = Several(TEXT), Several(PATH)
_JOB = Unnamed(
    "a job",
    {
        "input": Key(_Inputs(PATH), "The files to read.", stand_in=()),
        "out": Key(PATH, "The output folder; generated/NAME by default."),
        "lang": Key(_WORDS, "The languages; rust, c and python by default."),
        "name": Key(TEXT, "The name of the generated packages."),
        "only": Key(_WORDS, "Patterns for the items and modules to generate."),
        "exclude": Key(_WORDS, "Patterns for the items and modules to leave out."),
        "overlay": Key(_PATHS, "Overlay files, applied in order."),
        "use": Key(_PATHS, "Descriptions of packages whose types are not repeated."),
        "target": Key(
            _WORDS,
            "Target triples, or `all`. A header is read for the host by default.",
        ),
        "library": Key(_Library(), "The library that exports every function."),
        "haskell_prefix": HEADER["haskell_prefix"],
        "templates": Key(
            PATH, "A folder of templates that override the built-in ones, or add files."
        ),
        "raw": Key(BOOLEAN, "Generate only the raw layer, with no wrappers."),
        "python_extension": Key(
            BOOLEAN, "Write a C extension, which makes Python's calls faster."
        ),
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


def configured_jobs(options: dict[str, Any], config: StrPath | None) -> list[Job]:
    """The jobs in `config` or bindsmith.yaml, with the options applied."""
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
