"""What Cargo and a registry read: `Cargo.toml`, rustfmt's settings and the README."""

import re
from collections.abc import Mapping, Set

from msgspec import Struct

from bindsmith.backends.markdown import ANY_WIDTH, doc_lines, markdown, text_lines
from bindsmith.backends.package import File
from bindsmith.backends.publishing import about, summary, version_of
from bindsmith.backends.rust.crate import Crate
from bindsmith.backends.rust.names import crate_name
from bindsmith.model.api import Api


class Dependency(Struct, frozen=True):
    name: str
    version: str
    path: str
    features: list[str]


def crate_doc(api: Api, width: int = ANY_WIDTH) -> list[str]:
    return doc_lines(api, width) or text_lines(about(api), width)


def manifest_files(
    crate: Crate, optional: list[str], called: Mapping[str, Set[str]]
) -> list[File]:
    """`optional` has the runtime's features, and `called` each module's `Notes.called`."""
    api = crate.package.api
    others = crate.dependencies
    passed_on = {
        "implement": [f"{crate_name(n)}/implement" for n in sorted(others.with_com)],
        "std": [f"{owner}/std"] if (owner := others.shared.get("hresult")) else [],
    }
    features = {"default": crate.defaults} if crate.defaults else {}
    features |= {name: passed_on.get(name, []) for name in (*crate.defaults, *optional)}
    features |= crate.features.of_manifest(called)
    context = {
        "name": crate_name(api.name),
        "version": _cargo_version(api.version),
        "description": summary(api),
        "license": api.license,
        "features": features,
        "dependencies": [
            Dependency(
                crate_name(use.name),
                _cargo_version(use.version),
                f"../{use.path or '../' + use.name}/rust",
                sorted(others.features[use.name]),
            )
            for use in api.uses
        ],
        "other_crates": api.rust_dependencies,
        "doc": crate_doc(api),
        "origin": markdown(api.origin),
        "optional": optional,
        "has_modules": crate.modules.split,
    }
    return [
        File("Cargo.toml", "rust/Cargo.toml.j2", context),
        File("README.md", "rust/README.md.j2", context),
        File(".rustfmt.toml", "rust/rustfmt.toml.j2", context),
    ]


def _cargo_version(text: str) -> str:
    """Cargo wants exactly three numbers, and no leading zero in those of a label."""
    version = version_of(text)
    label = re.sub(r"(?<![^.])0+(?=[0-9]+(\.|$))", "", version.label.replace("_", "."))
    numbers = ".".join(map(str, (*version.numbers, 0, 0)[:3]))
    return f"{numbers}-{label}" if label else numbers
