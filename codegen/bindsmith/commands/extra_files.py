"""The files that a folder of templates adds to the output. See docs/templates.md."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path, PurePosixPath

from bindsmith.backends import LANGUAGES
from bindsmith.backends.package import File, Package
from bindsmith.backends.plain_plans import Data
from bindsmith.backends.plain_view import plain_view
from bindsmith.backends.render import PlainDataRenderer
from bindsmith.commands.formatters import run_formatter
from bindsmith.commands.job import EXTRA_FILES, NO_LANGUAGE, Job
from bindsmith.commands.manifest import EXTRA_MANIFEST, MANIFEST
from bindsmith.model.diagnostics import did_you_mean, failure
from bindsmith.readers.plugins import BACKENDS, installed

_PLACEHOLDER = re.compile(r"\{(\w*)\}")
_PLACEHOLDERS = ("module", "section", "item")
#: Files that editors, file browsers and Python leave behind. They are never copied.
_LITTER = (".DS_Store", "Thumbs.db", "*~", ".*.swp", ".#*", "__pycache__")


def add_extra_files(
    rendered: dict[str, dict[str, bytes]], package: Package, job: Job
) -> None:
    """Add the extra files to `rendered`. Those of no language go under `NO_LANGUAGE`."""
    assert job.templates
    languages = {*LANGUAGES, *installed(BACKENDS)}
    maker = _Maker(package, job.templates)
    taken = {language: _Paths(files) for language, files in rendered.items()}
    taken[NO_LANGUAGE] = _Paths(languages)
    for source in _sources(job.templates / EXTRA_FILES):
        pattern = source.relative_to(job.templates / EXTRA_FILES).as_posix()
        language, _, inner = pattern.partition("/")
        if not (inner and language in languages):
            language, inner = NO_LANGUAGE, pattern
        if language not in taken:
            continue
        for path, content in maker.make(source, inner, language):
            taken[language].claim(path, source)
            if job.run_formatters and source.suffix == ".j2":
                content = run_formatter(path, content)
            rendered.setdefault(language, {})[path] = content


def _sources(folder: Path) -> Iterator[Path]:
    with _reading(folder):
        names = sorted(os.listdir(folder))
    for name in names:
        path = folder / name
        if not any(fnmatch(name, pattern) for pattern in _LITTER):
            yield from _sources(path) if path.is_dir() else [path]


class _Maker:
    """Copies or renders one file of `extra-files` at a time."""

    def __init__(self, package: Package, templates: Path) -> None:
        self._package, self._templates = package, templates
        self._renderer = PlainDataRenderer(templates)

    @cached_property
    def _api(self) -> Data:
        return plain_view(self._package)

    def make(
        self, source: Path, pattern: str, language: str
    ) -> Iterator[tuple[str, bytes]]:
        """Yield the output path and the content of each file that `source` makes."""
        if source.suffix != ".j2":
            if any(name in _PLACEHOLDERS for name in _PLACEHOLDER.findall(pattern)):
                message = "only a template can have a placeholder in its path"
                raise failure(message, "add `.j2` to its name", str(source))
            with _reading(source):
                content = source.read_bytes()
            yield pattern, content
            return
        pattern = pattern.removesuffix(".j2")
        wanted = _placeholders(pattern, source)
        template = source.relative_to(self._templates).as_posix()
        common = {"api": self._api, "language": language}
        for path, contexts in self._contexts(pattern, wanted).items():
            files = (File(path, template, common | context) for context in contexts)
            texts = [self._renderer.render(file) for file in files]
            # A template with a placeholder in its path skips an item by rendering nothing for
            # it.
            if texts := [text for text in texts if text.strip() or not wanted]:
                yield path, "".join(texts).encode()

    def _contexts(self, pattern: str, wanted: set[str]) -> dict[str, list[Data]]:
        """Map each output path to the template variables of each rendering that is written to it."""
        if not wanted:
            return {pattern: [{"items": self._api["items"]}]}
        found: dict[str, list[Data]] = {}
        for item in self._api["items"]:
            words = {
                "module": item["module"] or self._package.api.name,
                "section": item["section"],
                "item": item["name"],
            }
            contexts = found.setdefault(_filled(pattern, words), [])
            if "item" in wanted:
                contexts.append(words | {"item": item})
            elif contexts:
                contexts[0]["items"].append(item)
            else:
                contexts.append({key: words[key] for key in wanted} | {"items": [item]})
        return found


class _Paths:
    """The paths in use in one output folder. Case is ignored, as on Windows and macOS."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._files: dict[str, str] = {}
        self._folders: dict[str, str] = {}
        for path in (*paths, MANIFEST, EXTRA_MANIFEST):
            self._add(path)

    def claim(self, path: str, source: Path) -> None:
        folded = path.casefold()
        others = [self._folders.get(folded)]
        others += [self._files.get(each) for each in (folded, *_folders_above(folded))]
        if other := next(filter(None, others), None):
            message = f"this adds `{path}`, which clashes with `{other}` in the output"
            hint = "give it another path; to change a generated file, override its template"
            if other != path and other.casefold() == folded:
                hint = "some systems ignore case; put `{section}` or `{module}` in the path"
            raise failure(message, hint, str(source))
        self._add(path)

    def _add(self, path: str) -> None:
        self._files[path.casefold()] = path
        self._folders.update(dict.fromkeys(_folders_above(path.casefold()), path))


def _folders_above(path: str) -> list[str]:
    return [str(parent) for parent in PurePosixPath(path).parents[:-1]]


def _placeholders(pattern: str, source: Path) -> set[str]:
    found = set(_PLACEHOLDER.findall(pattern))
    for name in sorted(found.difference(_PLACEHOLDERS)):
        known = [f"{{{each}}}" for each in _PLACEHOLDERS]
        hint = did_you_mean(f"{{{name}}}", known, f"use {', '.join(known)}")
        raise failure(f"a path cannot have `{{{name}}}`", hint, str(source))
    return found


def _filled(pattern: str, words: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: words[match[1]], pattern)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise failure(f"cannot be read: {error.strerror}", file=str(path)) from None
