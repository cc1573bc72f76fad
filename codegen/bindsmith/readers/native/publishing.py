"""The keys that say how packages are published, and how they find their libraries."""

from bindsmith.model.api import Library
from bindsmith.readers.documents.forms import Form, Key, NamedMap
from bindsmith.readers.documents.shapes import TEXT, Several

MANIFEST = {
    "repository": Key(TEXT, "The URL of the packages' source repository."),
    "homepage": Key(TEXT, "The URL of their home page."),
    "documentation": Key(TEXT, "The URL of their documentation."),
    "authors": Key(Several(TEXT), "Each as `Name`, or as `Name <address>`."),
    "keywords": Key(Several(TEXT), "Words to find the packages by."),
    "rust_crate": Key(TEXT, "The crate's name, such as zstd-sys, if not the API's."),
    "rust_links": Key(TEXT, "Cargo's `links`, which one crate of a program may have."),
}
_LIBRARY = Form(
    "a library",
    {
        "pkg_config": Key(TEXT, "Its name in pkg-config, as in `libzstd >= 1.4`."),
        "soname": Key(TEXT, "The file to load at run time, such as libzstd.so.1."),
        "windows_name": Key(
            TEXT, "The name of its DLL, such as zlib1, if that differs."
        ),
    },
)
LIBRARIES = Key(NamedMap(_LIBRARY, Library), "How to find each library, by its name.")
