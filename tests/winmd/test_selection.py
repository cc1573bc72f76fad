"""A selection reads few rows, and gives what selecting from the whole file gives."""

import random
from fnmatch import fnmatchcase

import pytest
from msgspec.structs import replace

import bindsmith
from bindsmith import readers
from bindsmith.commands.load import collector_paused
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Enum, Function, Record
from bindsmith.readers.winmd.tables import Tables
from tests.support import errors_of, load_api, tree
from tests.toolchains import winmd

pytestmark = pytest.mark.slow

# By default, a selection with no item that varies is for more targets than the whole is.
TARGETS = [f"{arch}-pc-windows-msvc" for arch in ("i686", "x86_64", "aarch64")]


@pytest.fixture(scope="module")
def everything():
    with collector_paused():
        return readers.read_all([winmd()], readers.Request(), Log())[0]


def seeded_options(api, seed, folder):
    """Names of each kind, globs, a module, exclusions and an overlay."""
    choose = random.Random(seed).choice
    # A nested record's name is made up, so a glob for it may read every type.
    items = [i for i in api.items if not (type(i) is Record and i.nested)]
    functions = [i for i in items if type(i) is Function]
    aliases = [f for f in functions if f.symbol == f.name + "W"]
    enums = [i for i in items if type(i) is Enum and i.members]
    sizes = {}
    for item in items:
        sizes.setdefault(item.module, []).append(item.name)
    module = choose([name for name, own in sizes.items() if 20 < len(own) < 60])
    function, qualified, hidden = (choose(functions) for _ in range(3))
    name = choose([f.name for f in functions if len(f.name) > 20])
    only = [
        *(choose(items).name for _ in range(5)),
        *(function.name, hidden.name, choose(aliases).name),
        choose(choose(enums).members).name,
        f"{qualified.module}.{qualified.name}",
        *(f"{name[:-3]}*", f"*{name[3:]}", f"{name[:5]}?[{name[6]}_]{name[7:]}"),
        module,
    ]
    overlay = folder / "overlay.yaml"
    overlay.write_text(f"""
        format: 1
        aliases: {{Added: {choose(enums).name}}}
        edit:
          {function.name}: {{doc: Edited.}}
          {hidden.name}: {{hide: true}}
          {choose(functions).name}: {{doc: Not selected.}}
    """)
    exclude = [choose(sizes[module]), choose(items).name]
    return {"only": [*only, "Added"], "exclude": exclude, "overlay": overlay}


@pytest.mark.parametrize("seed", range(4))
def test_the_bytes_are_those_of_the_whole_file(everything, seed, tmp_path, monkeypatch):
    options = seeded_options(everything, seed, tmp_path) | {"target": TARGETS}
    read_all, parts = readers.read_all, []

    def read_part(*arguments):
        parts.extend(read_all(*arguments))
        return parts

    monkeypatch.setattr(readers, "read_all", read_part)
    partial = bindsmith.generate(winmd(), out=tmp_path / "part", **options)
    assert len(parts[0].items) < len(everything.items) / 20
    # The library of a chosen module becomes the API's.
    whole = replace(everything, library=parts[0].library)
    monkeypatch.setattr(readers, "read_all", lambda *_: [whole])
    full = bindsmith.generate(winmd(), out=tmp_path / "whole", **options)
    assert tree(tmp_path / "part") == tree(tmp_path / "whole")
    assert partial.warnings == full.warnings


def test_five_functions_decode_few_blobs(monkeypatch):
    """The file has about 300,000 uses of blobs."""
    decoded, blob = [], Tables.blob
    monkeypatch.setattr(Tables, "blob", lambda *a: decoded.append(a[1]) or blob(*a))
    only = ["CreateFileW", "ReadFile", "WriteFile", "CloseHandle", "GetLastError"]
    assert set(only) < {item.name for item in load_api([winmd()], only=only).items}
    # Most are the values of WIN32_ERROR.
    assert len(decoded) < 4000


def test_a_name_that_matches_nothing_gets_a_hint_from_the_whole_file():
    errors = errors_of([winmd()], only=["GetTickCount", "CreateFileQ", "Registry"])
    assert [error.message for error in errors] == [
        "--only `CreateFileQ` matches nothing",
        "--only `Registry` matches nothing",
    ]
    assert "`CreateFile" in errors[0].hint and "`System.Registry`" in errors[1].hint


@pytest.mark.parametrize(
    ("pattern", "meant"),
    [
        ("CreateFiel", "CreateFile"),
        ("GetTickCuont6*", "GetTickCount64"),
        ("Grpahics.Gdi", "Graphics.Gdi"),
    ],
)
def test_a_misspelling_decodes_few_blobs(pattern, meant, monkeypatch):
    decoded, blob = [], Tables.blob
    monkeypatch.setattr(Tables, "blob", lambda *a: decoded.append(a[1]) or blob(*a))
    (error,) = errors_of([winmd()], only=[pattern])
    assert error.hint == f"did you mean `{meant}`?"
    assert len(decoded) < 4000


def test_a_name_that_is_made_up_can_be_selected(everything):
    nested = [i.name for i in everything.items if type(i) is Record and i.nested]
    lacking = [s.name for s in everything.skipped if "but lacks it" in s.reason]
    for pattern in (
        max(nested, key=len),
        f"{nested[0][:-1]}?",
        lacking[0].rpartition(".")[2],
    ):
        request = readers.Request(wanted=[pattern])
        with collector_paused():
            (part,) = readers.read_all([winmd()], request, Log())
        assert any(fnmatchcase(item.name, pattern) for item in part.items), pattern
