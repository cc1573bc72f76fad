"""`Api`, the root of the model, and the records for its top-level keys."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.features import Feature
from bindsmith.model.items import Item, Vouch
from bindsmith.model.targets import TARGETS, Targets

#: How methods are called. `microsoft`: the `microsoft` convention, and a struct result
#: goes through a pointer after `this`, which is also returned. `platform`: the `system`
#: convention, and a struct result is returned as by a C function. `target`: `microsoft`
#: on Windows and `platform` elsewhere.
Com = Literal["target", "microsoft", "platform"]


HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx")


def names_a_header(origin: str) -> bool:
    """Whether an `origin`, which lists the files that were imported, has a C header."""
    names = origin.lower().replace(";", ",").split(",")
    return any(name.endswith(HEADER_SUFFIXES) for name in names)


class Skipped(Struct, frozen=True):
    """An item that was left out, and why.

    If `language` is empty, every language lacks it.
    """

    name: str
    reason: str
    language: str = ""

    def __str__(self) -> str:
        language = f" in {self.language}" if self.language else ""
        return f"{self.name}{language}: {self.reason}"


class SkippedBeyondBase(Skipped, frozen=True):
    """An item that was left out only on targets outside the base.

    `--strict` fails on it only if `--target` is given.
    """


class Use(Struct, frozen=True, kw_only=True):
    """Another generated package, whose types this one uses."""

    name: str
    version: str = ""
    #: Its output folder, relative to this one's. Empty means `../NAME`.
    path: str = ""
    #: Its crate's name, if that differs from `name`.
    rust_crate: str = ""
    #: The Cargo features to turn on. None means those that are named after the modules
    #: in use.
    rust_features: tuple[str, ...] | None = None
    place: Place | None = None


class Library(Struct, frozen=True, kw_only=True):
    """How a library is found, beyond its name."""

    name: str
    #: Its name in pkg-config, with an optional minimum version: `libzstd >= 1.4`.
    pkg_config: str = ""
    #: The file that ELF systems load at run time: `libzstd.so.1`.
    soname: str = ""
    #: Its name on Windows, if that differs: `zlib1` for `zlib1.dll`.
    windows_name: str = ""
    place: Place | None = None

    def at(self, key: str) -> Place | None:
        return self.place and self.place.at(key)


class RustDependency(Struct, frozen=True, kw_only=True):
    """A crate that a `rust_type` or one of `rust_derives` comes from."""

    name: str
    version: str = ""
    features: tuple[str, ...] = ()
    default_features: bool = True
    #: Its folder, relative to the generated crate.
    path: str = ""
    place: Place | None = None


class Api(Struct, frozen=True, kw_only=True):
    name: str = ""
    #: For each top-level key, the root of the file that sets it. The key "" has the
    #: main file.
    places: Mapping[str, Place] = {}
    version: str = ""
    doc: str = ""
    #: An SPDX expression.
    license: str = ""
    repository: str = ""
    homepage: str = ""
    documentation: str = ""
    #: Each as `Name` or `Name <address>`.
    authors: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    #: The crate's name, if that differs from `name`, and Cargo's `links` key.
    rust_crate: str = ""
    rust_links: str = ""
    #: What the names of the Haskell modules start with, such as `Data.SpirV`.
    haskell_prefix: str = ""
    #: Where imported facts came from.
    origin: str = ""
    #: A bare name such as `z` gets each system's prefix and suffix. `z.dll` is a file name.
    library: str = ""
    #: An entry that no item names is linked too, and may supply any symbol of `library`.
    libraries: tuple[Library, ...] = ()
    #: What a shim includes to reach the inline functions, and the macros that it
    #: defines first, each as `NAME` or `NAME=value`.
    headers: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    #: Where the shim's headers are on this machine. Loading makes the paths absolute.
    include_dirs: tuple[str, ...] = ()
    #: The keys of a HAT file that the model has no attribute for, as TOML.
    hat: str = ""
    com: Com = "target"
    #: The defaults for its functions and methods. Loading copies them into each.
    safe: Vouch | None = None
    keep_gil: bool | None = None
    targets: Targets = TARGETS
    #: After selection, this has exactly the packages that the items use, sorted.
    uses: tuple[Use, ...] = ()
    rust_dependencies: tuple[RustDependency, ...] = ()
    items: tuple[Item, ...] = ()
    #: The versions and extensions by which items can be chosen.
    features: tuple[Feature, ...] = ()
    #: The items that a reader could not express.
    skipped: tuple[Skipped, ...] = ()
    #: A header's macros that have no binding, each as `NAME` or `NAME(a, b)`.
    macros: tuple[str, ...] = ()

    def at(self, key: str, *steps: str | int) -> Place | None:
        root = self.places.get(key) or self.places.get("")
        return root and root.at(key, *steps)

    def library_named(self, name: str) -> Library:
        """The library's entry in `libraries`, or an entry with only the name if it has none."""
        return next((x for x in self.libraries if x.name == name), Library(name=name))

    @property
    def is_from_headers(self) -> bool:
        """Whether it was read from C headers, and so holds only for the targets that
        were read.
        """
        return names_a_header(self.origin)

    def own_kinds(self) -> Counter[str]:
        """How many items of each kind it defines itself."""
        return Counter([item.kind for item in self.items if not item.package])

    @property
    def modules(self) -> list[str]:
        return sorted({item.module for item in self.items})
