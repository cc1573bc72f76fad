"""Names and docs that would break careless output."""

import ctypes
import json

import pytest

from tests.support import SHAPES

HOSTILE = [
    "ctypes",
    "int",
    "str",
    "list",
    "raw",
    "self",
    "GUID",
    "None",
    "_fields_",
    "__x",
    "value",
    "name",
    "cast",
    "type",
    "tuple",
    "float",
    "bytes",
    "bool",
    "property",
    "lambda",
    "lambda_",
    "_",
    "_c",
    "_m",
    "_rt",
    "_t",
    "_f",
    "_0",
    "_t1",
    "call",
    "__init__",
    "__all__",
    "from_param",
    "IID",
    "release",
    "real",
    "ComError",
    "object",
    "_define",
    "_Raw",
    "match",
    "_self",
    "_api",
    "len",
    "isinstance",
    "result",
    "annotations",
    "_types",
    "TYPE_CHECKING",
    "_native_int",
]
DOCS = [
    'Says """hello""" from C:\\users\\new\\x and \\N{nothing}, ending in a quote"',
    '"Starts quoted\n\n        indented\n\ttab\n>>> code()\\',
    "{{ template }} {% raw %} # fmt: off \x00 \x0c \u2028 \x85 grün 漢字 "
    + "long " * 30,
    "two\n  lines " + "x" * 70,
    "'",
]


def describe(name, members, doc=""):
    """Every kind of item, named by `name(kind)`, with every kind of member."""
    record, enum, face = name("Record"), name("Enum"), name("Face")
    types = ["i32", enum, f"{record}*", "const char*", "f32[2]*", f"{face}*"]

    def slots(extra=()):
        pool = [*({"type": t} for t in types), *extra]
        return [{m: {**pool[i % len(pool)], "doc": doc}} for i, m in enumerate(members)]

    outs = [{"type": f"{t}*", "dir": "out"} for t in (enum, record, f"{face}*")]
    told = {"doc": doc, **({"deprecated": doc} if doc.startswith('"') else {})}
    routines = [
        {"params": slots(outs), "returns": "hresult", **told},
        {"returns": enum},
        {"returns": f"{record}*", **told},
        {"params": slots()[:1], "returns": record},
        {"params": [{f"o{i}": out} for i, out in enumerate(outs)]},
        {"params": [{f"o{i}": {"type": "u32*", "dir": "out"}} for i in range(2)]},
    ]
    values = {
        m: {"value": i, "scoped": len(members) > 20, **told}
        for i, m in enumerate(members)
    }
    return {
        "constants": {
            name("Number"): {"type": "i32", "value": -5, **told},
            name("Chosen"): {"type": enum, "value": 1},
        },
        "enums": {enum: {"values": values, **told}},
        "aliases": {name("Alias"): record, name("Pointer"): f"{record}**"},
        "opaque": {name("Opaque"): told},
        "structs": {record: {"fields": slots([{"type": "u8", "bits": 3}]), **told}},
        "callbacks": {name("Callback"): {"params": slots(), **told}},
        "variables": {name("Variable"): {"type": record, **told}},
        "functions": {name(f"Call{i}"): r for i, r in enumerate(routines)},
        "interfaces": {
            face: {
                "base": "IUnknown",
                "iid": "11111111-2222-3333-4444-555555555555",
                "methods": [{m: routines[i % 6]} for i, m in enumerate(members)],
                **told,
            },
            name("Heir"): {"base": face, "methods": [{members[0]: {}}]},
        },
    }


def merged(name, parts):
    whole = {"format": 1, "api": name, "doc": DOCS[0]}
    for part in parts:
        for section, items in part.items():
            whole.setdefault(section, {}).update(items)
    return json.dumps(whole, ensure_ascii=True)


def resolve_everything(api):
    """How many names there are. Each is built, with its methods."""
    names = api.__all__
    for name in names:
        item = getattr(api, name)
        for member in list(vars(item)) if isinstance(item, type) else ():
            getattr(item, member, None)
    return len(names)


@pytest.fixture(scope="module")
def hostile(workshop):
    parts = [describe(lambda kind: kind, HOSTILE)]
    parts += [
        describe(lambda kind, i=i: f"{kind}_{i}", [f"m{i}", f"Enum_{i}x", f"n{i}"], doc)
        for i, doc in enumerate(DOCS)
    ]
    usable = [name for name in HOSTILE if name != "bool"]
    records = {
        name: {"fields": [{name: "i32"}, {"again": f"{name}*"}]} for name in usable[::2]
    }
    functions = {
        name: {"symbol": "abs", "params": [{name: "i32"}], "returns": "i32"}
        for name in usable[1::2]
    }
    parts.append({"structs": records, "functions": functions})
    return workshop.load(merged("hostile", parts), "hostile")


def test_hostile_names_work(hostile):
    assert resolve_everything(hostile) > 100
    assert (hostile.int(int=-4), hostile.self(self=-5), hostile.None_(None_=-6)) == (
        4,
        5,
        6,
    )
    assert ctypes.sizeof(hostile.ctypes(ctypes=1)) == 16
    assert hostile.raw(raw=1).raw == 1 and hostile.raw_.int(-1) == 1
    assert str(hostile.GUID_()) == "00000000-0000-0000-0000-000000000000"
    record = hostile.Record(ctypes=3, self=None, _fields__=1, None_=3)
    assert (record.ctypes, record._fields__) == (3, 1)
    assert hostile.Enum.None_ == HOSTILE.index("None")
    assert hostile.Enum.lambda__ == HOSTILE.index("lambda")


def test_docs_stay_text(hostile):
    assert hostile.Record_0.__doc__ == DOCS[0]
    assert hostile.Call2_2.__doc__ == DOCS[2].strip()


def test_a_record_gives_way(workshop):
    api = workshop.load(
        """
        format: 1
        api: tags
        structs: {abs: {fields: [n: i32]}}
        unions: {labs: {fields: [n: i32]}}
        functions: {abs: {params: [n: i32], returns: i32}, labs: {params: [u: labs*]}}
        """,
        "tags",
    )
    assert api.abs(api.struct_abs(n=-2).n) == 2 == api.union_labs(n=2).n


@pytest.mark.slow
def test_hostile_output_is_typed(hostile, workshop):
    assert workshop.mypy(workshop.roots["hostile"], "hostile") == []


@pytest.mark.slow
def test_names_of_any_length_are_typed(workshop):
    lengths = [(n, m) for n in (30, 58, 66, 73, 78, 83, 95) for m in (8, 72)]
    parts = [
        describe(
            lambda kind, i=i, n=n: f"{kind}_{i}".ljust(n + i % 3, "x"),
            [f"m{i}_{k}".ljust(m + 2 * k, "y") for k in range(9 if m == 8 else 6)],
        )
        for i, (n, m) in enumerate(lengths)
    ]
    api = workshop.load(merged("lengthy", parts), "lengthy")
    assert resolve_everything(api) > 250
    assert workshop.mypy(workshop.roots["lengthy"], "lengthy") == []


def test_a_tag_gives_way_to_a_typedef(workshop):
    header = workshop.folder / "clash.h"
    header.write_text("struct size { int w, h; };\ntypedef unsigned char size;\n")
    package = workshop.load(header, "clash")
    assert (ctypes.sizeof(package.struct_size), ctypes.sizeof(package.size)) == (8, 1)


@pytest.mark.slow
def test_a_package_named_api_is_typed(workshop):
    assert workshop.mypy(workshop.generate(SHAPES, "api"), "api") == []
