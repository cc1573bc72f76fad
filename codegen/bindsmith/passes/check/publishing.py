"""Checks the keys that manifests and build scripts are made from."""

import re

from bindsmith.model.api import Api, Library
from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.model.items import Function, Variable
from bindsmith.model.names import cargo_keywords, framework_name, is_windows_library

_URL = re.compile(r"https?://[^\s/]\S*")
_ADDRESS = r"[\w+-]+(\.[\w+-]+)*@[\w-]+(\.[\w-]+)*"
_AUTHOR = re.compile(rf"(?! *[{{])[^<>]*[^<>\s]( *<{_ADDRESS}>)?", re.ASCII)
_KEYWORD = re.compile(r"[^,{\s][^,]*")
_CRATE = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")
_LINKS = re.compile(r"\w[\w.+-]*", re.ASCII)
_PKG_CONFIG = re.compile(r"\w[\w.+-]*( *>= *[0-9][\w.]*)?", re.ASCII)
_DLL_STEM = re.compile(r"\w[\w.+-]*(?<!\.dll)", re.ASCII | re.IGNORECASE)
_FILE = re.compile(r".*(/.*|\.(so(\.[0-9]+)*|dylib|a))")
_SONAME = re.compile(r"\w[\w.+-]*\.so(\.\w+)*", re.ASCII)


def check_publishing(api: Api, log: Log) -> None:
    def expect(text: str, form: re.Pattern[str], at: Place | None, like: str) -> None:
        if not (form.fullmatch(text) and text.isprintable()):
            log.error(at, f"{text!r:.80} is not {like}", "write it that way")

    for key in ("repository", "homepage", "documentation"):
        if url := getattr(api, key):
            expect(url, _URL, api.at(key), "a URL, such as https://example.org/zstd")
    for position, author in enumerate(api.authors):
        like = "an author, such as `Name` or `Name <name@example.org>`"
        expect(author, _AUTHOR, api.at("authors", position), like)
    _check_keywords(api, log)
    crates = [(api.rust_crate, api.at("rust_crate"))]
    crates += [(u.rust_crate, u.place and u.place.at("rust_crate")) for u in api.uses]
    for crate, place in crates:
        if crate:
            expect(crate, _CRATE, place, "a crate's name, such as zstd-sys")
    if api.rust_links:
        like = "a library's name, such as zstd"
        expect(api.rust_links, _LINKS, api.at("rust_links"), like)
    for library in api.libraries:
        if library.pkg_config:
            like = "a pkg-config name, such as `libzstd` or `libzstd >= 1.4`"
            expect(library.pkg_config, _PKG_CONFIG, library.at("pkg_config"), like)
        if library.soname:
            like = "a soname, such as libzstd.so.1"
            expect(library.soname, _SONAME, library.at("soname"), like)
        if name := library.windows_name:
            like = "the name of a DLL without `.dll`, such as zlib1"
            expect(name, _DLL_STEM, library.at("windows_name"), like)
        _check_kind(library, log)
    _check_main_library(api, log)


def _check_keywords(api: Api, log: Log) -> None:
    for_cargo = cargo_keywords(api.keywords)
    for position, keyword in enumerate(api.keywords):
        place = api.at("keywords", position)
        if not (_KEYWORD.fullmatch(keyword) and keyword.isprintable()):
            message = f"{keyword!r:.80} is not one keyword"
            log.error(place, message, "write a list, as in [zip, data compression]")
        elif "-".join(keyword.split()) not in for_cargo:
            hint = (
                "a crate has five at most, of up to 20 ASCII letters, digits and `_-+`"
            )
            log.warn(place, f"the keyword `{keyword}` is left out of the crate", hint)


def _check_kind(library: Library, log: Log) -> None:
    place = library.place and library.place.key()
    if not library.name or not library.name.isprintable():
        log.error(place, f"{library.name!r} names no library", "write it as in zstd")
    elif library.windows_name and (
        is_windows_library(library.name)
        or framework_name(library.name)
        or _FILE.fullmatch(library.name)
    ):
        hint = "name the library as other systems do, such as `z`"
        log.error(library.at("windows_name"), f"`{library.name}` is one file", hint)
    elif library.soname and (
        is_windows_library(library.name) or framework_name(library.name)
    ):
        hint = "name the library as every system does, such as `z`, or remove `soname`"
        log.error(library.at("soname"), f"`{library.name}` has no soname", hint)


def _check_main_library(api: Api, log: Log) -> None:
    """Warn if no entry of `libraries` is in use, as happens after a typo."""
    if not api.libraries:
        return
    imports = (item for item in api.items if isinstance(item, Function | Variable))
    used = {item.library for item in imports} | {api.library}
    if not any(library.name in used for library in api.libraries):
        first = api.libraries[0]
        otherwise = f"name the main one, as `library: {first.name}`"
        hint = did_you_mean(first.name, sorted(used - {""}), otherwise)
        place = first.place and first.place.key()
        log.warn(place, "no function comes from any of `libraries`", hint)
