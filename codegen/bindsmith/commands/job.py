"""A job, which says what to generate, and how a command's arguments become one."""

import os
from collections.abc import Iterable, Set
from pathlib import Path
from typing import Any

from msgspec import Struct

from bindsmith.commands.clang_paths import with_paths_moved
from bindsmith.model.diagnostics import BindsmithError, Place, failure

StrPath = str | os.PathLike[str]
#: One path or several.
Paths = StrPath | Iterable[StrPath]
#: One word or several.
Words = str | Iterable[str]

SEVERAL_LIBRARIES = (
    "name the main library in an overlay, as `library: ssl`, "
    "and the others in its `edit`, as `EVP_*: {library: crypto}`"
)

#: The value of `--target` that means every target that the input supports.
ALL_TARGETS = "all"

#: In a folder of templates, the folder whose files are added to the output.
EXTRA_FILES = "extra-files"
#: The key, in place of a language, for extra files that go directly under `out`.
NO_LANGUAGE = ""


class Job(Struct, frozen=True, kw_only=True):
    """The options of `generate`. Each attribute has the name of its keyword argument."""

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
    python_extension: bool = False
    strict: bool = False
    run_formatters: bool = False
    #: The job's place in bindsmith.yaml, for error messages.
    place: Place | None = None

    def out_for(self, package: str) -> Path:
        return self.out or self.home / "generated" / package


def job_options(base: Path = Path(), **options: Any) -> dict[str, Any]:
    """Convert the options that were given to `Job` attributes. Paths are relative to `base`."""
    given = {}
    for name, value in options.items():
        is_repeatable = isinstance(getattr(Job(), name), tuple)
        if isinstance(value, list | tuple | Set) and not is_repeatable:
            if len(set(value)) > 1:
                raise several_values(name, value)
            value = next(iter(value), None)
        if name in ("out", "templates") and value is not None:
            value = base / value
        elif is_repeatable and value is not None:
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


def several_values(option: str, values: Iterable[object]) -> BindsmithError:
    """The error for an option that takes one value and was given more."""
    given = " and ".join(f"`{value}`" for value in values)
    hint = SEVERAL_LIBRARIES if option.lstrip("-") == "library" else "give one of them"
    return failure(f"`{option}` takes one value, but was given {given}", hint)
