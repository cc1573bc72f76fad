"""Reading an overlay: the native format, plus edits to items that already exist."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.overlay import Edit, Group, Initializer, Overlay, Where
from bindsmith.readers.documents.forms import Form, Key, NamedList, NamedMap
from bindsmith.readers.documents.shapes import BOOLEAN, TEXT, Invalid, Several
from bindsmith.readers.native import declarations, format
from bindsmith.readers.native.reader import (
    header_of,
    items_of,
    places_of,
    read_document,
)
from bindsmith.readers.native.values import QualifiedForm

_EDITED_FORMS = (
    declarations.RECORD,
    declarations.ERROR,
    declarations.ENUM,
    declarations.HANDLE,
    declarations.INTERFACE,
    declarations.CONSTANT,
    declarations.VARIABLE,
    declarations.CALLBACK,
    declarations.FUNCTION,
    declarations.FIELD,
    declarations.PARAM,
    declarations.ALIAS,
)
_CHANGES = {
    name: replace(key, stand_in=None)
    for form in _EDITED_FORMS
    for name, key in form.keys.items()
    if name not in ("fields", "params", "values")
    and not isinstance(key.shape, NamedList)
} | {
    "flags": Key(BOOLEAN, "The enum's values are bits."),
    "scoped": Key(BOOLEAN, "The enumerator is named only on its type."),
}
_KEY_OF = {key.attribute or name: name for name, key in _CHANGES.items()}
_KEY_OF["qualifiers"] = "type"


class _EditForm(QualifiedForm):
    def read(self, raw: object, place: Place, log: Log) -> dict[str, Any]:
        read = super().read(raw, place, log)
        # `null`, and `deprecated: false`, remove the key's value.
        for name in raw if isinstance(raw, dict) else ():
            if name in _CHANGES:
                read.setdefault(_CHANGES[name].attribute or name, None)
        return read


class _WhereForm(Form):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        read = super().read(raw, place, log)
        if isinstance(raw, dict) and all(v in (None, []) for v in raw.values()):
            raise Invalid("`where` names no type", "write `where: {type: const char*}`")
        return Where(**read)


class _Edits(NamedMap):
    """A path has one edit, or a list of them."""

    def is_several(self, raw: object) -> bool:
        return isinstance(raw, list) and bool(raw)


def _make_edit(
    name: str,
    place: Place,
    where: Where | None = None,
    rename: str = "",
    strip_prefix: str = "",
    hide: bool = False,
    **changes: object,
) -> Edit:
    return Edit(
        path=tuple(name.split(".")),
        place=place,
        where=where,
        changes={a: (_KEY_OF[a], value) for a, value in changes.items()},
        rename=rename,
        strip_prefix=strip_prefix,
        hide=hide,
    )


_WHERE = _WhereForm(
    "a `where`",
    {
        "type": Key(Several(declarations.TYPE), "Its type, or one of several."),
        "returns": Key(
            Several(declarations.TYPE), "What it, or its function, returns."
        ),
    },
)
_EDIT = _EditForm(
    {},
    "an edit",
    {
        "where": Key(_WHERE, "Change only what has this type."),
        "rename": Key(TEXT, "A new name. A function or variable keeps its symbol."),
        "strip_prefix": Key(TEXT, "What to take off the start of the name."),
        "hide": Key(BOOLEAN, "Leave this item or enumerator out."),
        **_CHANGES,
    },
    short="",
)
_GROUP = Form(
    "a group",
    {
        "constants": Key(Several(TEXT), "Globs for its constants.", stand_in=()),
        "exclude": Key(Several(TEXT), "Globs for those to leave as they are."),
        "type": Key(declarations.TYPE, "Its integer type; by default, the constants'."),
        "flags": _CHANGES["flags"],
        "doc": declarations.NODE["doc"],
    },
    short="constants",
)
_INITIALIZER = Form(
    "an initializer",
    {"type": Key(TEXT, "The header's name for its struct or array.", stand_in="")},
    short="type",
)
OVERLAY = Form(
    "an overlay",
    {
        "$schema": format.DOCUMENT.keys["$schema"],
        "format": format.FORMAT,
        **format.HEADER,
        "group": Key(NamedMap(_GROUP, Group), "Enums to make of constants."),
        "initializers": Key(
            NamedMap(_INITIALIZER, Initializer), "The types of macros in braces."
        ),
        "edit": Key(
            _Edits(_EDIT, _make_edit, variants=True),
            "Changes, by `Item.member.parameter`.",
        ),
        **format.CONTENT,
    },
)


def read_overlay(path: Path, log: Log) -> Overlay:
    document, place = read_document(path, OVERLAY, log)
    return Overlay(
        header=header_of(document),
        places=places_of(document, place),
        groups=document.get("group", ()),
        initializers=document.get("initializers", ()),
        items=items_of(document),
        edits=document.get("edit", ()),
    )
