"""Owners, destructors, lengths, failure values, pointer depth and safety."""

import pytest

from tests.diff.support import breaks, compared, compared_headers

IID = "iid: 11111111-2222-3333-4444-555555555555"
FREES = "g: {params: [p: void*]}, h: {params: [p: void*]}"
CLOSED = "functions: {g: {params: [h: i32]}, h: {params: [h: i32]}, f: {returns: %s}}"
TWO_HANDLES = "handles: {G: {type: i32, free: g}, H: {type: i32, free: h}}\n"
BUFFER = "functions: {f: {params: [p: {type: %s}, n: u32, m: u32]}}"
FIELD = "structs: {S: {fields: [n: u32, m: u32, p: {type: %s}]}}"
FAILING = "functions: {f: {returns: %s, last_error: true}}"
METHOD = f"interfaces: {{I: {{base: IUnknown, {IID}, methods: [M: {{%s}}]}}}}"

#: A text, what it has in the old and in the new version, and the breaks.
EDITS = {
    "a result gets another destructor": (
        f"functions: {{{FREES}, f: {{returns: void*, free: %s}}}}",
        *("g", "h", [("destructor-changed", "f")]),
    ),
    "an out parameter gets another destructor": (
        f"functions: {{{FREES}, f: {{params: [p: {{type: void**, dir: out, free: %s}}]}}}}",
        *("g", "h", [("destructor-changed", "f.p")]),
    ),
    "a method's result gets another destructor": (
        f"functions: {{{FREES}}}\n" + METHOD % "returns: void*, free: %s",
        *("g", "h", [("destructor-changed", "I.M")]),
    ),
    "a callback's result gets another destructor": (
        f"functions: {{{FREES}}}\ncallbacks: {{C: {{returns: void*, free: %s}}}}",
        *("g", "h", [("destructor-changed", "C")]),
    ),
    "a handle gets another destructor": (
        "handles: {H: {type: i32, free: %s}}\n" + CLOSED % "H",
        *("g", "h", [("destructor-changed", "H")]),
    ),
    "a result becomes a handle that closes differently": (
        TWO_HANDLES + CLOSED,
        *("G", "H", [("destructor-changed", "f"), ("type-replaced", "f")]),
    ),
    "an alias passes to a handle that closes differently": (
        TWO_HANDLES + "aliases: {A: %s}\n" + CLOSED % "A",
        *("G", "H", [("destructor-changed", "A"), ("type-replaced", "A")]),
    ),
    "a result repeats its handle's destructor": (
        TWO_HANDLES + CLOSED,
        *("G", "G, free: g", []),
    ),
    "a destructor is renamed and keeps its symbol": (
        "functions: {%s",
        "drop: {params: [p: void*]}, f: {returns: void*, free: drop}}",
        "free: {params: [p: void*], symbol: drop}, f: {returns: void*, free: free}}",
        [("item-renamed", "drop")],
    ),
    "a handle gains a destructor": (
        "handles: {H: {type: i32, free: %s}}\n" + CLOSED % "H",
        *("", "g", [("ownership-changed", "H")]),
    ),
    "text becomes the callee's": (
        f"functions: {{{FREES}, f: {{returns: char*, string: true, free: %s}}}}",
        *("g", "", [("ownership-changed", "f")]),
    ),
    "an object is no longer borrowed": (
        "functions: {f: {params: [o: {type: IUnknown**, dir: out, borrowed: %s}]}}",
        *("true", "false", [("ownership-changed", "f.o")]),
    ),
    "elements become bytes": (
        BUFFER,
        *("u32*, length: n", "u32*, byte_length: n", [("length-changed", "f.p")]),
    ),
    "elements of one byte become bytes": (
        BUFFER,
        *("u8*, length: n", "u8*, byte_length: n", []),
    ),
    "another parameter gives the length": (
        BUFFER,
        *("u8*, length: n", "u8*, length: m", [("length-changed", "f.p")]),
    ),
    "a given length becomes a fixed one": (
        BUFFER,
        *("u8*, length: n", "u8*, length: 16", [("length-changed", "f.p")]),
    ),
    "less of a buffer is filled": (
        BUFFER % "u8*, dir: out, length: %s",
        *(8, 4, [("length-changed", "f.p")]),
    ),
    "counted text must now end in NUL": (
        BUFFER % "const char*, %s",
        *("length: n", "string: true", [("length-changed", "f.p")]),
    ),
    "a length is stated for the first time": (
        BUFFER,
        *("u8*", "u8*, length: n", [("wrapper-changed", "f")]),
    ),
    "a length is renamed": (
        "functions: {f: {params: [p: {type: u8*, length: %s]}}",
        *("n}, n: u32", "size}, size: u32", [("parameter-renamed", "f.n")]),
    ),
    "a field's elements become bytes": (
        FIELD,
        *("u32*, length: n", "u32*, byte_length: n", [("length-changed", "S.p")]),
    ),
    "another field gives the length": (
        FIELD,
        *("u8*, length: n", "u8*, length: m", [("length-changed", "S.p")]),
    ),
    "a field loses its length": (
        FIELD,
        *("u8*, length: n", "u8*", [("wrapper-changed", "S.p")]),
    ),
    "another value means failure": (
        FAILING % "i32, fails_with: %s",
        *(0, -1, [("failure-value-changed", "f")]),
    ),
    "one more value means failure": (
        FAILING % "i32, fails_with: %s",
        *(-1, [-1, -2], [("failure-value-changed", "f")]),
    ),
    "null no longer means failure": (
        FAILING,
        *("void*", "void*, fails_with: -1", [("failure-value-changed", "f")]),
    ),
    "the usual failure is spelled out": (FAILING, "void*", "void*, fails_with: 0", []),
    "failures are reordered": (FAILING % "i32, fails_with: %s", [0, 1], [1, 0], []),
    "a handle has another invalid value": (
        "handles: {H: {type: void*, invalid: %s}}\n" + FAILING % "H",
        *(0, -1, [("failure-value-changed", "H")]),
    ),
    "a handle's first invalid value is not null": (
        "handles: {H: {type: void*, invalid: %s}}\n" + FAILING % "H",
        *("", -1, [("failure-value-changed", "f")]),
    ),
    "a handle's first invalid value lets a call fail": (
        "handles: {H: {type: i32, invalid: %s}}\n" + FAILING % "H",
        *("", -1, [("wrapper-changed", "f")]),
    ),
    "a reference must now be mutable": (
        "functions: {f: {params: [p: {type: u32*, dir: %s}]}}",
        *("in", "inout", [("wrapper-changed", "f")]),
    ),
    "an optional reference is no longer mutable": (
        "functions: {f: {params: [p: {type: %s, optional: true}]}}",
        *("u32*", "const u32*", [("wrapper-changed", "f")]),
    ),
    "a function that never returns loses its wrapper": (
        "functions: {f: {params: [p: {type: const char*, string: true}], noreturn: %s}}",
        *("false", "true", [("wrapper-changed", "f")]),
    ),
    "returned text loses const": (
        "functions: {f: {returns: %s}}",
        *("const char*", "char*", [("const-changed", "f")]),
    ),
    "a field becomes volatile": (
        FIELD,
        "u32",
        "volatile u32",
        [("type-changed", "S.p")],
    ),
    "void becomes volatile, and nothing reads it": (
        FIELD,
        *("void**", "volatile void**", []),
    ),
    "a field is no longer atomic": (
        FIELD,
        "atomic u32",
        "u32",
        [("type-replaced", "S.p")],
    ),
    "a field takes an alias that adds volatile": (
        "aliases: {T: u32, V: volatile T}\n" + FIELD,
        *("T", "V", [("type-changed", "S.p")]),
    ),
    "volatile moves into an alias": (
        "aliases: {V: volatile u32}\n" + FIELD,
        *("volatile u32*", "V*", []),
    ),
    "an alias becomes atomic": (
        "aliases: {T: %s}\n" + FIELD % "T",
        *("u32", "atomic u32", [("type-changed", "T")]),
    ),
    "a variable becomes volatile": (
        "variables: {v: %s}",
        "u8",
        "volatile u8",
        [("type-changed", "v")],
    ),
    "a function wants atomic memory": (
        BUFFER,
        "u32*",
        "atomic u32*",
        [("signature-changed", "f.p")],
    ),
    "an old name stays, as a volatile alias": (
        "structs: {%s",
        *("S: {fields: [a: u8]}}", "T: {fields: [a: u8]}}\naliases: {S: volatile T}"),
        [("type-changed", "S")],
    ),
    "a callee now keeps a pointer": (
        BUFFER,
        "u32*",
        "u32*, retained: true",
        [("ownership-changed", "f.p")],
    ),
    "a callee now keeps a callback": (
        "callbacks: {C: {}}\n" + BUFFER % "C, scope: %s",
        *("call", "forever", [("ownership-changed", "f.p")]),
    ),
    "a callee no longer keeps a callback": (
        "callbacks: {C: {}}\n" + BUFFER % "C, scope: %s",
        *("forever", "call", []),
    ),
    "calls keep the GIL": ("keep_gil: %s\nfunctions: {f: {}}", "false", "true", []),
    "a callee no longer keeps a pointer": (BUFFER, "u32*, retained: true", "u32*", []),
    "a pointer that is no longer kept becomes a result": (
        BUFFER % "u32*, dir: out, retained: %s",
        *("true", "false", [("wrapper-changed", "f")]),
    ),
    "a result may now be the handle that was given": (
        TWO_HANDLES + CLOSED % "G, params: [parent: G], borrowed_if_equal: %s",
        *("", "parent", [("ownership-changed", "f")]),
    ),
    "a result may now be undefined": (
        TWO_HANDLES
        + CLOSED % "i32, params: [p: {type: G*, dir: out, undefined_if_returns: %s}]",
        *([1], [1, 2], [("ownership-changed", "f.p")]),
    ),
    "text may no longer be a number": (
        BUFFER % "const char*, string: true, or_id: %s",
        *("true", "false", [("signature-changed", "f.p")]),
    ),
    "text may now be a number": (
        BUFFER % "const char*, string: true, or_id: %s",
        "false",
        "true",
        [],
    ),
    "a callback may now get a number": (
        "callbacks: {C: {params: [p: {type: const char*, string: true, or_id: %s}]}}",
        *("false", "true", [("signature-changed", "C.p")]),
    ),
    "a buffer must now be writable": (
        BUFFER % "u8*, length: n, dir: %s",
        "",
        "out",
        [("wrapper-changed", "f")],
    ),
    "a field gets a default": (FIELD, "u32", "u32, default: sizeof", []),
    "a field loses its default": (
        FIELD,
        "u32, default: sizeof",
        "u32",
        [("wrapper-changed", "S.p")],
    ),
    "a function gets an ordinal": ("functions: {f: {ordinal: %s}}", "", 7, []),
    "a function gets another ordinal": (
        "functions: {f: {ordinal: %s}}",
        7,
        8,
        [("symbol-renamed", "f")],
    ),
    "a method's parameter gains const": (
        METHOD % "params: [p: %s]",
        *("u32*", "const u32*", [("const-changed", "I.M.p")]),
    ),
    "a defined type makes a parameter a result": (
        "%s\nfunctions: {f: {params: [p: {type: S*, dir: out}]}}",
        *("opaque: {S: {}}", "structs: {S: {fields: [a: u8]}}"),
        [("wrapper-changed", "f")],
    ),
    "a function is no longer vouched for": (
        "functions: {f: {safe: %s}}",
        *("true", "", [("guarantee-removed", "f")]),
    ),
    "an API is no longer vouched for": (
        "safe: %s\nfunctions: {f: {}, g: {params: [p: void*]}}",
        *("inferred", "false", [("guarantee-removed", "f")]),
    ),
    "an interface is no longer vouched for": (
        METHOD.replace("base:", "safe: %s, base:").replace("{%s}", "{}"),
        *("inferred", "", [("guarantee-removed", "I.M")]),
    ),
    "a promise moves from the API to its function": (
        "%s",
        *("safe: inferred\nfunctions: {f: {}}", "functions: {f: {safe: true}}", []),
    ),
    "a call becomes safe": ("functions: {f: {safe: %s}}", "", "inferred", []),
    "inference fails where a promise held": (
        "functions: {f: {params: [p: void*], safe: %s}}",
        *("true", "inferred", [("guarantee-removed", "f")]),
    ),
    "a union gains a pointer, and its user is unsafe": (
        "safe: inferred\nunions: {U: {fields: [%s]}}\nfunctions: {f: {params: [u: U]}}",
        *("a: u64", "a: u64, b: u8*", [("guarantee-removed", "f")]),
    ),
    "an interface becomes agile": (
        METHOD.replace("base:", "agile: %s, base:").replace("{%s}", "{}"),
        *("false", "true", []),
    ),
    "the first safe call makes a trait unsafe": (
        METHOD % "returns: void*" + "\nfunctions: {f: {safe: %s}}",
        *("", "true", [("implementation-changed", "I")]),
    ),
}


@pytest.mark.parametrize("case", EDITS)
def test_contracts(tmp_path, case):
    text, old, new, expected = EDITS[case]
    assert breaks(compared(tmp_path, text % old, text % new)) == expected


@pytest.mark.parametrize(
    "declaration",
    ["void f(%s p);", "%s f(void);", "struct S { %s p; };", "extern %s v;"],
)
@pytest.mark.parametrize("pointee", ["struct A", "void", "int"])
def test_another_depth_of_pointer_breaks_built_programs(tmp_path, declaration, pointee):
    one, two = ("struct A;" + declaration % (pointee + stars) for stars in ("*", "**"))
    assert compared_headers(tmp_path, one, two).fails("abi")
    assert compared_headers(tmp_path, two, one).fails("abi")


def test_an_opaque_name_that_becomes_a_pointer(tmp_path):
    text = "%s\nfunctions: {f: {params: [p: A*]}}"
    report = compared(tmp_path, text % "opaque: {A: {}}", text % "aliases: {A: void*}")
    assert breaks(report) == [("type-changed", "A")]
