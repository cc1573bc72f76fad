"""The package's description, README and licence note."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath

from msgspec import Struct

from bindsmith.backends.haskell.filters import string_literal
from bindsmith.backends.haskell.haddock import doc_of
from bindsmith.backends.markdown import doc_lines, markdown_line
from bindsmith.backends.package import File, Package
from bindsmith.backends.versions import cabal_version
from bindsmith.model.items import Function, Variable
from bindsmith.model.names import framework_name, is_windows_library

#: The licences that old releases of cabal know. cabal refuses a package with any other.
_LICENCES = {
    *("0BSD", "Apache-2.0", "Artistic-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0"),
    *("BSD-4-Clause", "CC-BY-4.0", "CC0-1.0", "CDDL-1.0", "EPL-1.0", "EPL-2.0", "curl"),
    *("EUPL-1.2", "ISC", "Libpng", "MIT", "MIT-0", "MPL-2.0", "MS-PL", "NCSA", "X11"),
    *("OpenSSL", "PostgreSQL", "Unlicense", "WTFPL", "Zlib"),
    *(
        f"{name}-{range_}"
        for name in ("GPL-2.0", "GPL-3.0", "LGPL-2.1", "LGPL-3.0", "AGPL-3.0")
        for range_ in ("only", "or-later")
    ),
}
_EXCEPTIONS = (None, "LLVM-exception", "GCC-exception-3.1")
_TERM = re.compile(r"(?<![^ (])(?!AND |OR )([^ ()]+)(?: WITH ([^ ()]+))?")
#: A package cannot share a name with one that it needs.
_GHC_PACKAGES = ("base", "rts", "ghc-prim", "ghc-bignum", "ghc-internal")


class Link(Struct, frozen=True):
    """A library to link. Its name and folder are in cabal's syntax."""

    condition: str
    name: str
    #: The folder to search, if the metadata gives an absolute path.
    folder: str
    is_framework: bool


def package_name(name: str) -> str:
    """A valid cabal name: words joined by hyphens, of which none is only digits."""
    joined = re.sub(r"_+(?=[0-9]+(_|$))", "", name).strip("_")
    joined = re.sub("_+", "-", joined)
    return f"{joined}-bindings" if joined in _GHC_PACKAGES else joined


def package_files(
    package: Package,
    exposed: Sequence[str],
    hidden: Sequence[str],
    c_sources: Sequence[File],
) -> list[File]:
    api = package.api
    name = package_name(api.name)
    imports = (item for item in api.items if isinstance(item, Function | Variable))
    context = {
        "name": name,
        "version": cabal_version(api.version),
        "synopsis": f"Bindings for {api.name}"[:79],
        "description": doc_of(api),
        "doc": doc_lines(api),
        "origin": markdown_line(api.origin),
        "authors": api.authors,
        "keywords": api.keywords,
        "homepage": api.homepage,
        "repository": api.repository,
        "documentation": api.documentation,
        "license": api.license,
        "spdx": _TERM.sub(_known_to_cabal, api.license) or "LicenseRef-Unspecified",
        "exposed": sorted(exposed),
        "hidden": hidden,
        "c_sources": c_sources,
        "links": _links({package.library_of(item) for item in imports} - {""}),
    }
    return [
        File(f"{name}.cabal", "haskell/package.cabal.j2", context),
        File("README.md", "haskell/README.md.j2", context),
        File("LICENSE", "haskell/LICENSE.j2", context),
        *c_sources,
    ]


def _known_to_cabal(term: re.Match[str]) -> str:
    if term[1] in _LICENCES and term[2] in _EXCEPTIONS:
        return term[0]
    words = term[0].removeprefix("LicenseRef-").replace("+", " or later").split()
    return f"LicenseRef-{'-'.join(words)}"


def _links(libraries: Iterable[str]) -> list[Link]:
    links = []
    for library in sorted(libraries):
        path = PureWindowsPath(library)
        folder = path.parent.as_posix() if path.root else ""
        if framework := framework_name(library):
            condition, name = "os(darwin)", framework
        elif is_windows_library(library):
            condition, name = "os(windows)", path.stem
        elif plain := re.fullmatch(r"lib(.+)\.(so|a|dylib)", path.name):
            condition, name = "!os(windows)", plain[1]
        elif ".so" in path.suffixes:
            condition, name = "!os(windows)", f":{path.name}"
        else:
            condition, name = "", path.name
        folder = folder and _token(folder)
        links.append(Link(condition, _token(name), folder, bool(framework)))
    return links


def _token(text: str) -> str:
    return text if re.fullmatch(r"\w[\w.+-]*", text, re.A) else string_literal(text)
