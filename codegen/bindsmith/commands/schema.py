"""JSON Schemas of the files that users write."""

import json

from bindsmith.commands.jobs_file import JOBS
from bindsmith.diff.waivers import WAIVERS
from bindsmith.model.diagnostics import failure
from bindsmith.readers.native.declarations import FIELD
from bindsmith.readers.native.format import DOCUMENT
from bindsmith.readers.native.overlay import OVERLAY

FORMS = {"metadata": DOCUMENT, "overlay": OVERLAY, "jobs": JOBS, "waivers": WAIVERS}


def schema(kind: str = "metadata") -> str:
    """The JSON Schema of `metadata`, an `overlay`, `jobs` or `waivers`, as text."""
    if kind not in FORMS:
        raise failure(
            f"there is no schema of `{kind}`", f"use one of {', '.join(FORMS)}"
        )
    definitions: dict[str, object] = {}

    def share(part: object) -> object:
        """Move each subschema that has a title into `$defs`, and refer to it there."""
        if isinstance(part, list):
            return list(map(share, part))
        if not isinstance(part, dict):
            return part
        shared = {key: share(value) for key, value in part.items()}
        if not isinstance(part.get("title"), str):
            return shared
        name = part["title"].replace(" ", "-")
        while definitions.setdefault(name, shared) != shared:
            name += "_"
        return {"$ref": f"#/$defs/{name}"}

    top = FORMS[kind].schema()
    comment = {"description": "A comment, in a JSON file only.", "type": "string"}
    top["properties"]["$comment"] = comment
    root = {key: share(value) for key, value in top.items()}
    if "#/$defs/field" in json.dumps([root, definitions]):
        definitions["field"] = share(FIELD.definition())
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **root,
        "$defs": definitions,
    }
    return json.dumps(whole, indent=1) + "\n"
