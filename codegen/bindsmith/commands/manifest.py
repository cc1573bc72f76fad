"""The list, in each language's folder, of the files that Bindsmith wrote there."""

import hashlib
import json
import re
from collections.abc import Mapping, Set
from contextlib import suppress

MANIFEST = ".bindsmith-files.json"
#: The list, directly under `out`, of the added files that belong to no language.
EXTRA_MANIFEST = ".bindsmith-extra-files.json"

#: Each file's digests, by its path in the folder. A file has several while a run is
#: replacing it, or after a merge conflict.
Manifest = Mapping[str, Set[str]]

_ENTRY = re.compile(rb'("(?:[^"\\\n]|\\.)*+")\s*:\s*"([0-9a-f ]*)"')


def with_unix_line_ends(content: bytes) -> bytes:
    """Undoes what a checkout on Windows does to text."""
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def digest(content: bytes) -> str:
    return hashlib.sha256(with_unix_line_ends(content)).hexdigest()[:16]


def parse_manifest(content: bytes) -> Manifest:
    """Read a manifest.

    It is scanned for entries, not parsed as JSON, so a merge conflict gives both sides.
    """
    manifest: dict[str, set[str]] = {}
    for name, digests in _ENTRY.findall(content):
        with suppress(ValueError):
            manifest.setdefault(json.loads(name), set()).update(
                digests.decode().split()
            )
    return manifest


def dump_manifest(*manifests: Manifest) -> bytes:
    """Merge manifests into the bytes of one file."""
    entries = {
        name: " ".join(sorted({d for each in manifests for d in each.get(name, ())}))
        for name in sorted({name for each in manifests for name in each})
    }
    return (json.dumps(entries, indent=1) + "\n").encode()
