"""Finds the features to enable in a dependency, when some of its modules have no feature."""

from msgspec.structs import replace

from bindsmith.backends import addons_of, rust
from bindsmith.backends.package import Package
from bindsmith.backends.rust.feature_limit import may_exceed_limit
from bindsmith.backends.rust.features import feature_name
from bindsmith.model.api import Api
from bindsmith.passes.resolve import Resolved


def with_rust_features(api: Api, other: Resolved) -> Api:
    """Add the features to `other`'s entry in `uses`, unless they equal the modules' names."""
    if not may_exceed_limit(len(other.declared.modules)):
        return api
    name, package = other.declared.name, Package(other)
    homes = (item.package.partition(".") for item in api.items)
    modules = {module for home, _, module in homes if home == name and module}
    modules &= set(other.declared.modules)
    features = rust.features_for(package, addons_of("rust", package), modules)
    if set(features) == set(map(feature_name, modules)):
        return api
    uses = (
        (
            replace(use, rust_features=tuple(features))
            if use.name == name and use.rust_features is None
            else use
        )
        for use in api.uses
    )
    return replace(api, uses=tuple(uses))
