"""Each fault is reported once, at its place, with a hint. `§` marks the place."""

import json

import pytest
import yaml

from tests.support import cli, errors_of, load_api, write_api

FAULTS = [
    ("§strucks: {}", "unknown key `strucks`", "`structs`"),
    ("structs: {A: {fields: [x: {§tpye: u8}]}}", "unknown key `tpye`", "`type`"),
    (
        "structs: {Point: {fields: [x: u8]}, B: {fields: [p: §Pont*]}}",
        "unknown type",
        "`Point`",
    ),
    ("aliases: {A: §uint32_t}", "unknown type", "`u32`"),
    ("aliases: {A: §unsigned int}", "is not a type", "sized names"),
    ("aliases: {A: §'u8[N]'}", "not a number", "42"),
    ("aliases: {A: §'u8[-1]'}", "negative", "0 or more"),
    ("aliases: {A: §'vector<f32, 3>'}", "odd size", "16"),
    ("aliases: {A: u8, §A: u16}", "key `A` is repeated", "line 2"),
    ("enums: {A: {}}\naliases: {§A: u8}", "name `A` is repeated", "also defined at"),
    ("enums: {A: {values: {X: 0}}, B: {values: {§X: 0}}}", "`X` is repeated", "scoped"),
    ("structs: {A: {fields: [x: u8, §x: u8]}}", "`x` is repeated", "rename"),
    ("functions: {f: {params: [x: u8, §x: u8]}}", "`x` is repeated", "rename"),
    (
        "structs: {A: {fields: [x: u8, u: {anonymous: true, union: [§x: u8]}]}}",
        "`x` is repeated",
        "rename",
    ),
    ("aliases: {§u8: u16}", "built in", "rename"),
    ("enums: {A: {type: u8, values: {X: §256}}}", "out of range for u8", "0 to 255"),
    ("flags: {A: {type: u32, values: {X: §-1}}}", "out of range for u32", "0 to"),
    (
        "constants: {A: {type: long, value: §0x80000000}}",
        "out of range",
        "on i686-linux",
    ),
    ("constants: {A: {type: f32, value: §1e39}}", "out of range", "f64"),
    ("constants: {A: {type: f64, value: §1e999}}", "not a value", ".inf"),
    ("constants: {A: {type: u8, value: §1.5}}", "not a value of u8", "42"),
    ("constants: {A: {type: u32, value: §0750}}", "not a value", "octal"),
    ("constants: {A: {type: guid, value: §abc}}", "not a value", "8-4-4-4-12"),
    ("constants: {A: §{type: u8}}", "needs `value`", "value"),
    ("enums: {A: {type: §f32}}", "cannot be of type", "integer"),
    ("structs: {A: {fields: [x: {type: u8, bits: §9}]}}", "out of range", "1 to 8"),
    ("structs: {A: {fields: [x: {type: u8, bits: §0}]}}", "out of range", "anonymous"),
    ("structs: {A: {fields: [x: {type: f32, bits: §1}]}}", "bit-field", "integer"),
    ("structs: {A: {pack: §3, fields: [x: u8]}}", "out of range", "1, 2, 4"),
    ("structs: {A: {align: §24, fields: [x: u8]}}", "out of range", "power of two"),
    (
        "structs: {§A: {fields: [x: 'u64[0x10000000]']}}",
        "too large for i686",
        "shorten",
    ),
    ("structs: {A: {fields: [x: §void]}}", "has no size", "void*"),
    ("structs: {A: {fields: [x: §'u8[]', y: u8]}}", "has no size", "last field"),
    ("structs: {A: {fields: [x: §IUnknown]}}", "has no size", "IUnknown*"),
    ("constants: {A: {type: §'IUnknown[2]*', value: 0}}", "has no size", "IUnknown*"),
    ("constants: {A: {type: §'vector<u8, 3>*', value: 0}}", "odd size", "64 bytes"),
    ("structs: {A: {fields: §{x: u8}}}", "expected a list", "order"),
    ("structs: {A: {fields: [§{name: x, type: u8}]}}", "one key", "- name"),
    ("structs: {A: {fields: [a: §A]}}", "contains itself: A -> A", "pointer"),
    (
        "structs: {A: {fields: [b: §'B[2]']}}\naliases: {B: A}",
        "contains itself",
        "pointer",
    ),
    ("aliases: {A: §B, B: A}", "A -> B -> A", "pointer"),
    ("interfaces: {A: {base: §B}, B: {base: A}}", "inherits from itself", "IUnknown"),
    ("aliases: {B: u8}\ninterfaces: {A: {base: §B}}", "not an interface", "IUnknown"),
    ("interfaces: {A: {iid: §5b1e0c52-7d3a}}", "not a valid IID", "8-4-4-4-12"),
    ("structs: {§2d: {fields: [x: u8]}}", "not an identifier", "digit"),
    ("structs: {A: {fields: [§my-x: u8]}}", "not an identifier", "letters"),
    ("api: §../up", "cannot name a package", "letters"),
    (
        "structs: {A: {fields: [count: u8, p: {type: u8*, length: §cuont}]}}",
        "names no field",
        "`count`",
    ),
    (
        "functions: {f: {params: [p: {type: u8*, length: §n}]}}",
        "names no parameter",
        "beside",
    ),
    (
        "functions: {f: {params: [n: f32, p: {type: u8*, length: §n}]}}",
        "cannot be a length",
        "integer",
    ),
    ("functions: {f: {params: [p: {type: u8, dir: §out}]}}", "not a pointer", "u8*"),
    (
        "functions: {f: {params: [p: {type: u8*, dir: §output}]}}",
        "one of in, out",
        "`out`",
    ),
    ("functions: {f: {returns: §'u8[2]'}}", "cannot be returned", "pointer"),
    ("handles: {H: {type: isize, free: §close}}", "unknown function", "functions"),
    (
        "aliases: {A: [{targets: i686, type: u8}], B: §A}",
        "not defined for x86_64, aarch64",
        "targets",
    ),
    ("include: [§gone.yaml]", "no file", "relative"),
    ("structs: {A: {fields: [x: {type: §f32[6]}]}}", "YAML", '"f32[6]"'),
    ("structs: {A: {fields: [x: §const u8*[2][3]]}}", "YAML", '"const u8*[2][3]"'),
]


@pytest.mark.parametrize(("text", "message", "hint"), FAULTS)
def test_fault(tmp_path, text, message, hint):
    before = text[: text.index("§")].split("\n")
    path = write_api(tmp_path, text.replace("§", ""))
    (error,) = errors_of(path)
    assert (error.file, error.line, error.column) == (
        str(path),
        len(before) + 1,
        len(before[-1]) + 1,
    )
    assert message in error.message
    assert hint in error.hint


@pytest.mark.parametrize(("text", "message", "_hint"), FAULTS)
def test_json_reports_the_same_fault(tmp_path, text, message, _hint):
    if message == "YAML" or message.startswith("key"):
        text, message = "§nope: 1", "unknown key"
    data = yaml.load(text.replace("§", ""), yaml.BaseLoader)
    path = tmp_path / "api.json"
    path.write_text(json.dumps({"format": 1, **data}, indent="\t"))
    (error,) = errors_of(path)
    assert message in error.message
    assert error.line > 2
    assert error.text[error.column - 1] in '"{'


def test_json_repeated_key_and_syntax(tmp_path):
    path = tmp_path / "api.json"
    path.write_text('{"format": 1,\n "aliases": {"A": "u8", "A": "u8"}}')
    assert [(e.line, e.column) for e in errors_of(path)] == [(2, 25)]
    path.write_text('{"format": 1,\n "aliases": {"A": "u8",}}')
    (error,) = errors_of(path)
    assert (error.line, "not valid JSON" in error.message) == (2, True)


def test_all_faults_come_in_one_run_and_nothing_is_written(tmp_path):
    write_api(tmp_path, "aliases: {Z: nope}", "more.yaml")
    path = write_api(
        tmp_path,
        """
        include: more.yaml
        enums: {E: {type: u8, values: {X: 300}}}
        structs:
          A:
            feilds: []
          B:
            fields:
              - b: B
              - m: {type: f32[6]}
              - c: Missing
        interfaces: {I: {iid: 12}}
        """,
    )
    out = tmp_path / "out"
    result = cli("generate", path, "--out", out)
    places = [
        line.split(": ")[0]
        for line in result.stderr.splitlines()
        if line.startswith(str(tmp_path))
    ]
    expected = ["3:35", "6:5", "9:12", "10:19", "11:12", "12:23"]
    assert places == [f"{path}:{place}" for place in expected] + [
        f"{tmp_path}/more.yaml:2:14"
    ]
    assert result.stderr.count("hint:") == 7
    assert (result.exit_code, out.exists()) == (2, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"api: a", "needs `format`"),
        (b"- 1", "expected a mapping"),
        (b"format: 2\nnew: thing", "format 2 is not known"),
        (b"format: 1\ndoc: caf\xe9", "not UTF-8"),
        (b"format: 1\ndoc: a\x01", "control character"),
        (b"format: 1\nstructs:\n\tA: {}", "not valid YAML"),
        (b"format: 1\n---\nformat: 1", "second document"),
        (b"format: 1\ndoc: *gone", "has no anchor"),
        (b"format: 1\ndoc: " + b"[" * 200 + b"]" * 200, "nested more than"),
    ],
)
def test_unreadable_file(tmp_path, content, message):
    path = tmp_path / "api.yaml"
    path.write_bytes(content)
    (error,) = errors_of(path)
    assert message in error.message
    assert error.line >= 1


def test_what_c_allows_is_allowed(tmp_path):
    text = """
    structs: {stat: {fields: [next: stat*, each: Visit]}}
    callbacks: {Visit: {params: [by_value: stat]}}
    functions: {stat: {params: [out: stat*]}}
    """
    assert len(load_api(write_api(tmp_path, text)).items) == 3


def test_a_null_that_was_meant_as_text_is_named_as_the_cause(tmp_path):
    path = write_api(tmp_path, "constants: {A: {type: string, value: null}}")
    (error,) = errors_of(path)
    assert "`null`" in error.hint and "quotes" in error.hint
