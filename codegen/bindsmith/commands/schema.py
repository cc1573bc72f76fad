"""JSON Schemas of the files that users write."""

import json

from bindsmith.commands.job import JOBS
from bindsmith.readers.native.format import DOCUMENT, FIELD
from bindsmith.readers.native.overlay import OVERLAY

FORMS = {"metadata": DOCUMENT, "overlay": OVERLAY, "jobs": JOBS}


def schema_text(kind: str) -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Bindsmith {kind}, format 1",
        **FORMS[kind].schema(),
        "$defs": {"field": FIELD.definition()},
    }
    return json.dumps(schema, indent=1) + "\n"
