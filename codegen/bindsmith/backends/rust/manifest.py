"""What Cargo and a registry read: `Cargo.toml`, rustfmt's settings and the README."""

import re
from collections.abc import Mapping, Set

from bindsmith.backends.markdown import markdown
from bindsmith.backends.package import File
from bindsmith.backends.publishing import about, summary, toml_string, version_of
from bindsmith.backends.rust.crate import Crate
from bindsmith.backends.rust.names import crate_name


def manifest_files(
    crate: Crate, optional: list[str], called: Mapping[str, Set[str]]
) -> list[File]:
    """`optional` has the runtime's features, and `called` each module's `Notes.called`."""
    api = crate.package.api
    others = crate.dependencies
    passed_on = {
        "implement": [f"{crate_name(n)}/implement" for n in sorted(others.with_com)]
    }
    features = [
        (name, passed_on.get(name, [])) for name in (*crate.defaults, *optional)
    ]
    if crate.defaults:
        features.insert(0, ("default", crate.defaults))
    features += crate.features.of_manifest(called)
    context = {
        "name": crate_name(api.name),
        "version": _cargo_version(api.version),
        "description": toml_string(summary(api)),
        "license": api.license and toml_string(api.license),
        "features": [
            (feature, ", ".join(map(toml_string, needs))) for feature, needs in features
        ],
        "dependencies": [
            (
                crate_name(use.name),
                _cargo_version(use.version),
                toml_string(f"../{use.path or '../' + use.name}/rust"),
                ", ".join(map(toml_string, sorted(others.features[use.name]))),
            )
            for use in api.uses
        ],
        "doc": markdown(about(api)),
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
