"""A reader turns one kind of input into the model. Each is imported when needed."""

import os
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path

import msgspec

from bindsmith.model.api import HEADER_SUFFIXES, Api
from bindsmith.model.diagnostics import BindsmithError, Log, failure
from bindsmith.model.targets import Targets
from bindsmith.readers.sources import read_text
from bindsmith.readers.watch import depends_on_unknown


class Request(msgspec.Struct, frozen=True, kw_only=True):
    """What is asked of a reader besides the files."""

    #: Patterns for the items that will be used. A reader may leave the rest out.
    wanted: Sequence[str] = ()
    #: Whether to also read the input for every other target that it can be read for.
    all_targets: bool = False
    #: The targets that the user named, if any.
    targets: Targets = ()
    clang_args: Sequence[str] = ()
    #: The types that overlays give to macros which are brace initialisers.
    initializers: Mapping[str, str] = {}
    #: The functions that overlays declare. Any of them may be a header's macro.
    signatures: Sequence[str] = ()
    #: Patterns for the names that overlays hide. A reader need not warn about those.
    hidden: Sequence[str] = ()


#: The type of each reader's `read` function. It gets all the inputs of its kind together, since
#: they may share includes or refer to each other.
Reader = Callable[[Sequence[Path], Request, Log], Api]

_BY_SUFFIX = {
    **dict.fromkeys((".yaml", ".yml", ".json"), "native"),
    **dict.fromkeys(HEADER_SUFFIXES, "c_header"),
    ".winmd": "winmd",
    ".hat": "hat",
    ".xml": "vulkan",
}
_BY_JSON_KEY = {"UnicodeAliases": "win32json", "instructions": "spirv"}
#: These readers report every file that they read or look for, so a rerun can skip the work.
_WATCHABLE = ("native", "spirv", "vulkan", "win32json", "winmd")


def read_all(paths: Sequence[Path], request: Request, log: Log) -> list[Api]:
    """One API for each kind of input. Raises if any input cannot be read at all."""
    by_kind: dict[str, list[Path]] = {}
    apis, fatal = [], Log()
    for path in {os.path.realpath(path): path for path in paths}.values():
        try:
            by_kind.setdefault(kind_of(path), []).append(path)
        except BindsmithError as error:
            fatal.errors += error.diagnostics
    for kind, own in by_kind.items():
        if kind not in _WATCHABLE:
            depends_on_unknown()
        try:
            apis.append(_reader(kind)(own, request, log))
        except BindsmithError as error:
            fatal.errors += error.diagnostics
    if fatal.errors:
        log.errors += fatal.errors
        log.stop_on_errors()
    return apis


class Truth(msgspec.Struct, frozen=True):
    """The C headers that `verify` checks an API against, and how to compile them."""

    api: Api
    headers: tuple[Path, ...]
    clang_args: tuple[str, ...]


def truth_of(
    paths: Sequence[Path], api: Api, clang_args: Sequence[str], work: Path, log: Log
) -> Truth:
    """Collect the headers for `verify`: the header inputs, and those that other readers find."""
    kinds = {path: kind_of(path) for path in paths}
    headers = tuple(path for path in paths if kinds[path] == "c_header")
    truth = Truth(api, headers, tuple(clang_args))
    for kind in dict.fromkeys(kinds.values()):
        reader = import_module(f"bindsmith.readers.{kind}")
        if hasattr(reader, "with_own_headers"):
            own = [path for path in paths if kinds[path] == kind]
            truth = reader.with_own_headers(truth, own, work, log)
    return truth


def kind_of(path: Path) -> str:
    """The reader for an input, by its extension and content."""
    if not os.path.exists(path):
        raise failure("there is no such file or folder", file=str(path))
    if (kind := built_in_kind(path)) and kind != "vulkan":
        return kind
    from bindsmith.readers.plugins import READERS, installed

    more = [f".{name}" for name in installed(READERS)]
    # A plug-in for `.xml` gets every XML file except Vulkan's registry.
    if path.suffix.lower() in more and not (kind and _is_vulkan_registry(path)):
        return "plugins"
    if kind:
        return kind
    known = ", ".join([*_BY_SUFFIX, *more])
    hint = f"give a win32json `api` folder, or a file in {known}"
    raise failure("this kind of input is not known", hint, str(path))


def built_in_kind(path: Path) -> str | None:
    if path.is_dir():
        return "win32json"
    suffix = path.suffix.lower()
    keys = _top_level_keys(path) if suffix == ".json" else ()
    marked = (kind for key, kind in _BY_JSON_KEY.items() if key in keys)
    return "native" if "format" in keys else next(marked, _BY_SUFFIX.get(suffix))


def _is_vulkan_registry(path: Path) -> bool:
    content = path.read_bytes()
    marks = (b"VK_VERSION_1_0", b"vulkan_video_codec")
    return b"<registry" in content and any(mark in content for mark in marks)


def _reader(kind: str) -> Reader:
    read: Reader = import_module(f"bindsmith.readers.{kind}").read
    return read


def _top_level_keys(path: Path) -> Sequence[str]:
    try:
        return list(msgspec.json.decode(read_text(path), type=dict[str, msgspec.Raw]))
    except (msgspec.DecodeError, RecursionError):
        return ()
