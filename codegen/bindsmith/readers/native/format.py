"""A description's sections and top-level keys.

The reader, the writer and the schema all use these tables.
"""

from functools import partial
from typing import Any, get_args

from bindsmith.model import items
from bindsmith.model.api import Com, Use
from bindsmith.model.errors import StatusError
from bindsmith.model.instructions import InstructionSet
from bindsmith.model.machines import Machine
from bindsmith.model.operators import OperatorSet
from bindsmith.readers.documents.forms import Form, Key, NamedList, NamedMap
from bindsmith.readers.documents.shapes import (
    PATH,
    TEXT,
    Choice,
    Several,
)
from bindsmith.readers.native import arrays, publishing, rust_options, values
from bindsmith.readers.native.declarations import (
    ALIAS,
    CALLBACK,
    CONSTANT,
    DEVICE_FUNCTION,
    ENUM,
    ERROR,
    FLAGS,
    FUNCTION,
    HANDLE,
    INHERITED,
    INTERFACE,
    NODE,
    OPAQUE,
    RECORD,
    TARGETS,
    VARIABLE,
)
from bindsmith.readers.native.features import FEATURES
from bindsmith.readers.native.instructions import INSTRUCTION_SET
from bindsmith.readers.native.machines import MACHINE
from bindsmith.readers.native.operators import OPERATOR_SET


def _section(form: Form, make: Any, doc: str) -> Key:
    return Key(NamedMap(form, make, variants=True), doc)


SECTIONS = {
    "constants": _section(CONSTANT, items.Constant, "Numbers, text and GUIDs."),
    "enums": _section(ENUM, items.Enum, "Integers with named values."),
    "flags": _section(
        FLAGS,
        partial(items.Enum, flags=True),
        "Integers with named bits.",
    ),
    "errors": _section(ERROR, StatusError, "The statuses that mean a failure."),
    "aliases": _section(ALIAS, items.Alias, "Other names for types."),
    "handles": _section(
        HANDLE, items.Handle, "Distinct types over integers or pointers."
    ),
    "opaque": _section(OPAQUE, items.Opaque, "Types with no size."),
    "structs": _section(
        RECORD, items.Record, "Records whose members follow each other."
    ),
    "unions": _section(
        RECORD, partial(items.Record, union=True), "Records whose members overlap."
    ),
    "callbacks": _section(CALLBACK, items.Callback, "Function pointer types."),
    "interfaces": _section(INTERFACE, items.Interface, "COM interfaces."),
    "variables": _section(VARIABLE, items.Variable, "Global variables."),
    "functions": _section(FUNCTION, items.Function, "Exported functions."),
    "device_functions": _section(
        DEVICE_FUNCTION, items.DeviceFunction, "Functions that run on a GPU."
    ),
    "instruction_sets": _section(
        INSTRUCTION_SET, InstructionSet, "Opcodes and their encoding."
    ),
    "machines": _section(MACHINE, Machine, "Instructions by their bits and bytes."),
    "operators": _section(OPERATOR_SET, OperatorSet, "The operators of a tensor type."),
}

_SECTION_NAMES: dict[type, str] = {
    items.Constant: "constants",
    items.Enum: "enums",
    StatusError: "errors",
    items.Alias: "aliases",
    items.Handle: "handles",
    items.Opaque: "opaque",
    items.Record: "structs",
    items.Callback: "callbacks",
    items.Interface: "interfaces",
    items.Variable: "variables",
    items.Function: "functions",
    items.DeviceFunction: "device_functions",
    InstructionSet: "instruction_sets",
    Machine: "machines",
    OperatorSet: "operators",
}


def section_of(item: items.Item) -> str:
    if isinstance(item, items.Enum) and item.flags:
        return "flags"
    if isinstance(item, items.Record) and item.union:
        return "unions"
    return _SECTION_NAMES[type(item)]


FORMAT = Key(values.FormatNumber(), "The version of the file format: 1.", stand_in=1)
_USE = Form(
    "a used package",
    {
        "version": Key(TEXT, "Its version."),
        "path": Key(TEXT, "Its output folder, from this one's; ../NAME by default."),
        "rust_crate": publishing.MANIFEST["rust_crate"],
        "rust_features": Key(Several(TEXT), "Its features, if not its modules' names."),
    },
)
HEADER = {
    "api": Key(TEXT, "The name of the generated packages.", "name"),
    "version": Key(TEXT, "The version of the API."),
    "doc": NODE["doc"],
    "license": Key(TEXT, "The packages' licence, as an SPDX expression such as MIT."),
    **publishing.MANIFEST,
    "haskell_prefix": Key(TEXT, "What the names of Haskell modules start with."),
    "origin": Key(TEXT, "Where imported facts came from."),
    "library": Key(TEXT, "The library that exports its functions."),
    "libraries": publishing.LIBRARIES,
    "headers": Key(Several(TEXT), "The C headers that define its inline functions."),
    "defines": Key(Several(TEXT), "Macros to define before them: NAME or NAME=value."),
    "include_dirs": Key(Several(PATH), "Their folders, relative to this file."),
    "com": Key(Choice(get_args(Com)), "The calling convention of its interfaces."),
    **INHERITED,
    "uses": Key(NamedMap(_USE, Use), "Where to find the packages that types name."),
    "rust_dependencies": rust_options.DEPENDENCIES,
    "targets": TARGETS,
    "hat": arrays.HAT,
}
CONTENT = {
    "module": Key(TEXT, "The module of this file's top-level items."),
    **SECTIONS,
    "modules": Key(
        NamedMap(Form("a module", SECTIONS), dict), "More modules, by name."
    ),
}
_SKIPPED = Form("a skipped item", {"reason": Key(TEXT, "Why.", stand_in="")}, "reason")
DOCUMENT = Form(
    "an API description",
    {
        "$schema": Key(TEXT, "For editors."),
        "format": FORMAT,
        **HEADER,
        "include": Key(Several(PATH), "More files of this API, relative to this one."),
        **CONTENT,
        "features": FEATURES,
        "skipped": Key(NamedList(_SKIPPED, dict), "What an import could not express."),
        "macros": Key(Several(TEXT), "Macros with no binding: NAME or NAME(a, b)."),
    },
)
