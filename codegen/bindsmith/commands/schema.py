"""JSON Schemas of the files that users write."""

import json

from bindsmith.commands.jobs_file import JOBS
from bindsmith.diff.waivers import WAIVERS
from bindsmith.readers.native.declarations import FIELD
from bindsmith.readers.native.format import DOCUMENT
from bindsmith.readers.native.overlay import OVERLAY

FORMS = {"metadata": DOCUMENT, "overlay": OVERLAY, "jobs": JOBS, "waivers": WAIVERS}


def schema_text(kind: str) -> str:
    definitions: dict[str, object] = {}

    def share(part: object) -> object:
        """Whatever has a title is defined once."""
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

    root = {key: share(value) for key, value in FORMS[kind].schema().items()}
    if "#/$defs/field" in json.dumps([root, definitions]):
        definitions["field"] = share(FIELD.definition())
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **root,
        "$defs": definitions,
    }
    return json.dumps(schema, indent=1) + "\n"
