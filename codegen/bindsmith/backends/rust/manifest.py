"""What Cargo and a registry read: `Cargo.toml`, rustfmt's settings and the README."""

from collections.abc import Mapping, Set

from msgspec import Struct

from bindsmith.backends.markdown import ANY_WIDTH, doc_lines, markdown, text_lines
from bindsmith.backends.package import File
from bindsmith.backends.publishing import about, summary
from bindsmith.backends.rust.build_script import BuildScript
from bindsmith.backends.rust.crate import Crate
from bindsmith.backends.rust.names import crate_name
from bindsmith.backends.versions import cargo_version
from bindsmith.model.api import Api, Use
from bindsmith.model.names import cargo_keywords


class Dependency(Struct, frozen=True):
    #: The name by which the code refers to the crate.
    name: str
    #: The crate's own package name, if that differs.
    package: str
    version: str
    path: str
    features: list[str]


def crate_doc(api: Api, width: int = ANY_WIDTH) -> list[str]:
    return doc_lines(api, width) or text_lines(about(api), width)


def manifest_files(
    crate: Crate,
    optional: list[str],
    called: Mapping[str, Set[str]],
    script: BuildScript,
) -> list[File]:
    """Plan the crate's manifest, README and rustfmt settings.

    `optional` lists the runtime's features. `called` has each module's `ModuleSummary.called`.
    """
    api = crate.package.api
    others, static = crate.dependencies, crate.libraries.static_feature
    passed_on = {
        # An exporting library defines every module's symbols, and must not link to itself.
        "export": ["dynamic", *crate.features.of_manifest(called)],
        "implement": [f"{crate_name(n)}/implement" for n in sorted(others.with_com)],
        "std": [f"{owner}/std"] if (owner := others.shared.get("hresult")) else [],
    }
    features = {"default": crate.defaults} if crate.defaults else {}
    features |= {name: passed_on.get(name, []) for name in (*crate.defaults, *optional)}
    features |= {static: []} if static else {}
    features |= crate.features.of_manifest(called)
    name = api.rust_crate or crate_name(api.name)
    context = {
        "name": name,
        "version": cargo_version(api.version),
        "description": summary(api),
        "license": api.license,
        "authors": api.authors,
        "keywords": cargo_keywords(api.keywords),
        "repository": api.repository,
        "homepage": api.homepage,
        "documentation": api.documentation or f"https://docs.rs/{name}",
        "links": api.rust_links,
        "script": script,
        "features": features,
        "dependencies": [
            _dependency(use, others.features[use.name]) for use in api.uses
        ],
        "other_crates": api.rust_dependencies,
        "doc": crate_doc(api),
        "origin": markdown(api.origin),
        "optional": optional,
        "static_feature": static,
        "has_modules": crate.modules.split,
        "featureless": crate.features.featureless(),
    }
    return [
        File("Cargo.toml", "rust/Cargo.toml.j2", context),
        File("README.md", "rust/README.md.j2", context),
        File(".rustfmt.toml", "rust/rustfmt.toml.j2", context),
    ]


def _dependency(use: Use, features: Set[str]) -> Dependency:
    return Dependency(
        crate_name(use.name),
        use.rust_crate,
        # A requirement has no build metadata.
        cargo_version(use.version).partition("+")[0],
        f"../{use.path or '../' + use.name}/rust",
        sorted(features if use.rust_features is None else use.rust_features),
    )
