"""The keys of the items that C can declare, and of their members."""

from typing import get_args

from bindsmith.model import items
from bindsmith.model.types import UNREADABLE, VOID
from bindsmith.readers.documents.forms import Form, Key, NamedList, NamedMap
from bindsmith.readers.documents.shapes import (
    BOOLEAN,
    HEX,
    INTEGER,
    TEXT,
    Choice,
    Integer,
    Several,
)
from bindsmith.readers.native import arrays, closures, errors, rust_options, values
from bindsmith.readers.native.body_syntax import Body
from bindsmith.readers.native.docs import Doc, Url
from bindsmith.readers.native.inline import FieldForm

TYPE = values.TypeText()
_A_TYPE = Key(
    TYPE, "Its type, such as u32, const Point* or f32[6].", stand_in=UNREADABLE
)

NODE = {
    "doc": Key(Doc(), "Documentation, copied into generated code."),
    "deprecated": Key(values.TextOrSwitch("", None), "True, or what to use instead."),
}
TARGETS = Key(values.TargetSet(), "The architectures or systems that this is for.")
#: A function or a method inherits these from its interface, or from the top of a file.
INHERITED = {
    "safe": Key(
        values.SwitchOr("inferred"),
        "Vouches that Rust may make calls without `unsafe`.",
    ),
    "keep_gil": Key(BOOLEAN, "Python holds its global interpreter lock during calls."),
}
_URL = {"url": Key(Url(), "The address of its page in the library's manual.")}
ITEM = {**NODE, **_URL, "targets": TARGETS}
_TYPE_ITEM = {**ITEM, "package": Key(TEXT, "The other package that defines it.")}

_DECLARATOR = {
    "type": _A_TYPE,
    "length": Key(values.Length(), "How many elements: a number, or a sibling's name."),
    "byte_length": Key(
        values.Length(), "How many bytes: a number, or a sibling's name."
    ),
    "array": Key(BOOLEAN, "There are several elements, and nothing says how many."),
    "string": Key(BOOLEAN, "It is text that ends in NUL."),
    "optional": Key(BOOLEAN, "It may be null."),
}
_PACKING = {
    "pack": Key(INTEGER, "The most that a member is aligned to, as #pragma pack(N)."),
    "packed": Key(BOOLEAN, "No padding, as __attribute__((packed))."),
    "align": Key(INTEGER, "The least alignment, in bytes."),
}
_CASE = Form(
    "a case",
    {"type": Key(values.Payload(), "A record, or void.", stand_in=VOID)},
    short="type",
)
FIELD = FieldForm(
    {
        **_DECLARATOR,
        "computed_length": arrays.LENGTHS["computed_length"],
        "bits": Key(INTEGER, "The width of a bit-field."),
        "anonymous": Key(
            BOOLEAN, "C gives it no name: padding bits, or an inner record."
        ),
        "tag": Key(TEXT, "The enum field that says what this void* points at."),
        "cases": Key(NamedMap(_CASE, items.Case), "A record, or void, for each tag."),
        "default": Key(values.Literal(), "What a new record holds here, or `sizeof`."),
        "cursor": Key(TEXT, "The field that says how much of it is used up."),
        "chain": Key(BOOLEAN, "This void* points at the next struct of a chain."),
        "empty": Key(Several(INTEGER), "The values of this tag for an empty record."),
        "case": Key(INTEGER, "The tag under which the record holds this member."),
        "truth": Key(INTEGER, "This case is a boolean, and this number is true."),
        "owned": Key(BOOLEAN, "Whoever gets the record closes this handle."),
        "packed": _PACKING["packed"],
        "align": _PACKING["align"],
        **NODE,
    },
    _PACKING,
)
RECORD = Form(
    "a record",
    {
        **_TYPE_ITEM,
        **_PACKING,
        "nested": Key(BOOLEAN, "It has no name in C, and is named after its use."),
        "extensible": Key(BOOLEAN, "Later versions may add fields at its end."),
        "extends": Key(Several(values.TypeName()), "The structs it may be chained to."),
        "clear": Key(TEXT, "The function that frees what this tagged union holds."),
        "copy": Key(TEXT, "The function that copies it. The destination comes first."),
        "free_parts": Key(Several(TEXT), "The functions that free one of its members."),
        **rust_options.DERIVES,
        **rust_options.MAPPED,
        "fields": Key(FIELD.list, "Its members, in order."),
    },
)

_BORROWED_IF_EQUAL = Key(
    TEXT, "The parameter that may be handed back, and is then not the caller's to free."
)
PARAM = values.QualifiedForm(
    {"direction": "in"},
    "a parameter",
    {
        **_DECLARATOR,
        "dir": Key(
            Choice(get_args(items.Direction)), "Which way data goes.", "direction"
        ),
        "iid_from": Key(
            values.TextOrSwitch(None, ""),
            "The parameter whose IID names the interface received, or false.",
        ),
        "free": Key(TEXT, "The function that frees what it receives."),
        "borrowed": Key(BOOLEAN, "What it receives is not the caller's to free."),
        "borrowed_if_equal": _BORROWED_IF_EQUAL,
        "undefined_if_returns": Key(
            Several(INTEGER), "The return values after which it holds nothing to free."
        ),
        "consumed": Key(
            values.SwitchOr("on_success"), "The callee takes this handle over."
        ),
        "retained": Key(BOOLEAN, "The callee keeps the pointer after it returns."),
        "retained_by": Key(
            TEXT, "The handle that keeps the pointer until it is freed."
        ),
        "nonnull": Key(BOOLEAN, "This callback must not be null."),
        **closures.PARAM,
        "or_id": Key(BOOLEAN, "This text may be an integer below 65536 instead."),
        "doubted": Key(
            BOOLEAN, "`array` is an importer's guess, which an overlay can correct."
        ),
        "reserved": Key(BOOLEAN, "It must be zero."),
        "ask_twice": Key(
            values.TextOrSwitch("", None),
            "The count is asked for first. True, or the parameter that receives it.",
        ),
        "incomplete": Key(
            Several(values.Length()),
            "The return values that mean the buffer was too small.",
        ),
        "as_result": Key(BOOLEAN, "The wrapper returns this fixed-length buffer."),
        **arrays.LENGTHS,
        **arrays.ARRAY,
        **NODE,
    },
    short="type",
)
_ROUTINE = {
    "params": Key(NamedList(PARAM, items.Param), "Its parameters, in order."),
    "returns": Key(TYPE, "The type of its result; void by default."),
    "multiple_success": Key(BOOLEAN, "Its hresult has several success codes."),
    "string": Key(BOOLEAN, "It returns text that ends in NUL."),
    "free": Key(TEXT, "The function that frees what it returns."),
    "borrowed": Key(
        BOOLEAN, "The handle that it returns is not the caller's to close."
    ),
    "borrowed_if_equal": _BORROWED_IF_EQUAL,
    **INHERITED,
}
_FREE_ROUTINE = {
    "convention": Key(Choice(get_args(items.Convention)), "How it is called."),
    **_ROUTINE,
    "variadic": Key(BOOLEAN, "It takes more arguments, as C's `...`."),
}
_LINKING = {
    "symbol": Key(TEXT, "The name in the library, if that differs."),
    "library": Key(TEXT, "Its library, if not that of the API."),
    "exported": Key(BOOLEAN, "False if only a static library offers its symbol."),
}
FUNCTION = Form(
    "a function",
    {
        **ITEM,
        **_LINKING,
        "ordinal": Key(INTEGER, "The number by which a Windows DLL exports it."),
        "loader": Key(TEXT, "The function that looks it up by name, given its handle."),
        "unloads": Key(BOOLEAN, "It destroys the handle whose table it is in."),
        **_FREE_ROUTINE,
        "inline": Key(BOOLEAN, "It is defined in one of `headers`, and needs a shim."),
        "length": _DECLARATOR["length"],
        "byte_length": _DECLARATOR["byte_length"],
        "body": Key(Body(), "A C expression that it computes, as a macro does."),
        "macro": Key(BOOLEAN, "It is a macro in one of `headers`, and needs a shim."),
        "c_names": Key(Several(TEXT), "What C calls the types of a `macro`."),
        "noreturn": Key(BOOLEAN, "It never returns."),
        "last_error": Key(BOOLEAN, "It sets the thread's last error."),
        "fails_with": Key(Several(INTEGER), "The return values that mean failure."),
        **errors.CALL_KEYS,
        "extensions": arrays.EXTENSIONS,
        "launches": Key(TEXT, "The device function that it starts."),
        "hat": arrays.HAT,
    },
    short="returns",
)
_C_NAME = {"c_name": Key(TEXT, "Its name in C, if an unrelated tag has the same name.")}
DEVICE_FUNCTION = Form(
    "a device function",
    {
        **ITEM,
        **{key: _ROUTINE[key] for key in ("params", "returns")},
        "hat": arrays.HAT,
    },
)
CALLBACK = Form(
    "a callback",
    {**_C_NAME, **_TYPE_ITEM, **_FREE_ROUTINE, **closures.CALLBACK},
    short="returns",
)
METHOD = Form(
    "a method", {**NODE, **_URL, **_ROUTINE, **errors.CALL_KEYS}, short="returns"
)
ERROR = Form("an error", {**errors.ERROR_KEYS, **ITEM})
INTERFACE = Form(
    "an interface",
    {
        **_TYPE_ITEM,
        "base": Key(values.TypeName(), "The interface it extends, such as IUnknown."),
        "iid": Key(values.Iid(), "Its interface id."),
        "agile": Key(BOOLEAN, "Any thread may use it."),
        "shared_iid": Key(BOOLEAN, "Another interface has the same IID."),
        **INHERITED,
        "methods": Key(
            NamedList(METHOD, items.Method), "Its own methods, in slot order."
        ),
    },
)


def _enum_form(what: str, number: Integer) -> Form:
    member = {
        "value": Key(number, "Its number.", stand_in=0),
        "scoped": Key(BOOLEAN, "It is named only on its type."),
        **NODE,
    }
    members = NamedMap(Form("an enumerator", member, short="value"), items.Enumerator)
    return Form(
        what,
        {
            **_TYPE_ITEM,
            "type": Key(TYPE, "Its integer type; i32 by default."),
            **rust_options.DERIVES,
            "values": Key(members, "Its enumerators.", "members"),
        },
        short="type",
    )


CONSTANT = Form(
    "a constant",
    {
        "type": Key(
            values.ConstantType(), "Its type, or `string`.", stand_in=UNREADABLE
        ),
        "value": Key(values.Literal(), "Its value.", stand_in=0),
        "initializer": Key(BOOLEAN, "Python gives a new copy of it at each use."),
        "revision": Key(BOOLEAN, "It is a version number, which is meant to change."),
        **ITEM,
    },
)
VARIABLE = values.QualifiedForm(
    {"const": True},
    "a variable",
    {
        "type": _A_TYPE,
        "const": Key(BOOLEAN, "It cannot be written."),
        "thread_local": Key(BOOLEAN, "Each thread has its own."),
        **_LINKING,
        **ITEM,
    },
    short="type",
)
HANDLE = Form(
    "a handle",
    {
        "type": _A_TYPE,
        "free": Key(TEXT, "The function that closes it."),
        "invalid": Key(Several(INTEGER), "The values that mean no handle."),
        **rust_options.DERIVES,
        "usable_as": Key(values.TypeName(), "A handle that it may be passed as."),
        "methods": Key(
            Several(TEXT), "Globs for its methods and constructors.", "method_globs"
        ),
        "parent": Key(values.TypeName(), "The handle that must outlive it."),
        "dispatchable": Key(BOOLEAN, "Its first word tells which table it belongs to."),
        "add_ref": Key(TEXT, "The function that adds a reference to it."),
        "threads": Key(Choice(get_args(items.Threads)), "Which threads may use it."),
        "from_text": Key(
            TEXT, "The function that makes it from units and their count."
        ),
        "text_length": Key(TEXT, "The function that counts the units of its text."),
        **_TYPE_ITEM,
    },
    short="type",
)
ENUM = _enum_form("an enum", INTEGER)
FLAGS = _enum_form("a flags type", HEX)
OPAQUE = Form("an opaque type", {**_TYPE_ITEM, **rust_options.MAPPED})
ALIAS = values.QualifiedForm(
    {},
    "an alias",
    {
        "type": _A_TYPE,
        "synonym": Key(BOOLEAN, "It names the constructor of its enum too."),
        **_C_NAME,
        **_TYPE_ITEM,
        **rust_options.MAPPED,
    },
    short="type",
)
