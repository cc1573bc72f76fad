"""The keys that only Rust reads: more derives, and the types of other crates."""

from bindsmith.model.api import RustDependency
from bindsmith.readers.documents.forms import Form, Key, NamedMap
from bindsmith.readers.documents.shapes import BOOLEAN, TEXT, Several

DERIVES = {
    "rust_derives": Key(Several(TEXT), "Eq, Hash, Ord, PartialOrd, or `crate::Derive`.")
}
MAPPED = {"rust_type": Key(TEXT, "Another crate's type to use, such as libc::FILE.")}
_DEPENDENCY = Form(
    "a crate",
    {
        "version": Key(TEXT, "The versions that will do, as Cargo spells them."),
        "features": Key(Several(TEXT), "The features to turn on."),
        "default_features": Key(BOOLEAN, "False turns its default features off."),
        "path": Key(TEXT, "Its folder, from that of the generated crate."),
    },
    short="version",
)
DEPENDENCIES = Key(
    NamedMap(_DEPENDENCY, RustDependency),
    "The crates that `rust_type` and `rust_derives` name.",
)
