"""The keys of objects, from the checker to `diff`."""

import pytest

import bindsmith
from bindsmith.backends.package import Package
from bindsmith.backends.plain_view import plain_view
from bindsmith.passes.resolve import Resolved
from tests.objects.support import HERE
from tests.support import errors_of, load_api, meaning, write_api

API = """
opaque: {db: {}, row: {}}
handles:
  Db: {type: db*, free: db_close, methods: db_*}
  Row: {type: row*, free: row_free, parent: Db, methods: row_*, add_ref: row_ref}
functions:
  db_open: {params: [out: {type: db**, dir: out}], returns: i32}
  db_close: {params: [db: db*]}
  db_first: {params: [db: db*], returns: row*}
  db_peek: {params: [db: const db*], returns: const row*}
  db_take: {params: [db: db*, row: row*], returns: i32}
  db_version: i32
  row_free: {params: [row: row*]}
  row_ref: {params: [row: row*]}
  row_db: {params: [row: row*], returns: db*}
  row_next: {params: [row: row*], returns: row*}
  row_clone: {params: [row: row*], returns: row*}
  row_find: {params: [out: {type: row**, dir: out}, db: db*]}
  row_count: {params: [db: db*], returns: i32}
"""


def described(folder, *changes, name="api.yaml"):
    text = API
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return write_api(folder, text, name)


def members(path, handle, **options):
    found = Resolved(load_api(path, **options)).members[handle]
    return {each.name + "()" * (each.receiver is not None) for each in found}


def test_what_is_a_member(tmp_path):
    path = described(tmp_path)
    assert members(path, "Db") == {"open", "close()", "first()", "peek()", "take()"}
    methods = {"free()", "db()", "next()", "clone()"}
    assert members(path, "Row") == {"find", "count", *methods}


def test_plug_ins_see_members(tmp_path):
    items = plain_view(Package(Resolved(load_api(described(tmp_path)))))["items"]
    found = next(item["members"] for item in items if item["name"] == "Db")
    assert {"name": "open", "function": "db_open"} in found
    assert {"name": "first", "function": "db_first", "receiver": "db"} in found


def test_a_list_of_names_and_a_clash(tmp_path):
    path = described(
        tmp_path,
        ("methods: db_*", "methods: [db_first, db_p*, row_c*, db_t*]"),
        ("row_count:", "row_ceek:"),
        ("methods: row_*", "methods: row_next"),
    )
    assert members(path, "Db") == {"first()", "eek()", "row_ceek()", "ake()", "lone"}


def test_whose_a_pointer_is(tmp_path):
    items = load_api(described(tmp_path)).items
    returning = [i for i in items if str(getattr(i, "returns", "")) in ("Db", "Row")]
    assert {each.name: each.borrowed for each in returning} == {
        "db_first": False,
        "db_peek": True,
        "row_clone": False,
        "row_db": True,
        "row_next": True,
    }


def test_a_handle_that_is_no_object_leaves_pointers_alone(tmp_path):
    path = described(
        tmp_path,
        (", methods: db_*", ""),
        (", parent: Db, methods: row_*, add_ref: row_ref", ""),
    )
    assert meaning(path)["functions"]["db_first"]["returns"] == "row*"


def test_rename_and_only(tmp_path):
    path = described(tmp_path)
    overlay = write_api(
        tmp_path,
        "edit: {db_first: {rename: top}, row_*: {strip_prefix: row_}, Db: {rename: Base}}",
        "overlay.yaml",
    )
    assert "top()" in members(path, "Base", overlay=[overlay])
    assert members(path, "Row", overlay=[overlay]) == members(path, "Row")
    row = meaning(path, overlay=[overlay])["handles"]["Row"]
    assert (row["parent"], row["add_ref"]) == ("Base", "ref")
    assert members(path, "Row", only=["Row"]) == members(path, "Row")
    kept = meaning(path, only=["row_next"])["functions"]
    assert set(kept) == {"row_next", "row_free", "row_ref", "db_close"}


def test_an_import_says_the_same(tmp_path):
    header, overlay = HERE / "forest.h", [HERE / "forest.overlay.yaml"]
    bindsmith.import_api(header, overlay=overlay, out=tmp_path / "forest.yaml")
    again, first = meaning(tmp_path / "forest.yaml"), meaning(header, overlay=overlay)
    assert (again["handles"], again["functions"]) == (
        first["handles"],
        first["functions"],
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("parent: Db", "parent: db", "`db` is not a handle"),
        ("parent: Db", "parent: Dc", "unknown type `Dc`"),
        ("add_ref: row_ref", "add_ref: row_rfe", "unknown function `row_rfe`"),
        ("add_ref: row_ref", "add_ref: db_take", "cannot add a reference to `Row`"),
        ("free: row_free, ", "", "nothing frees the references of `Row`"),
        (
            "row: row*], returns: i32",
            "n: {type: i32, consumed: true}]",
            "only a handle",
        ),
        ("parent: Db", "threads: many", "one of one, movable, shared"),
    ],
)
def test_faults(tmp_path, old, new, message):
    (error,) = errors_of(described(tmp_path, (old, new)))
    assert message in error.message
    assert error.hint and error.line


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("methods: db_*", "methods: [db_*, bd_*]", "`bd_*` matches no function"),
        (
            "add_ref: row_ref",
            "threads: movable",
            "would use its parent from another thread",
        ),
        ("parent: Db", "threads: movable", "its other references would stay"),
        (
            "db*, row: row*",
            "db*, row: {type: row*, consumed: on_success}",
            "no failure",
        ),
    ],
)
def test_keys_without_an_effect(tmp_path, old, new, message):
    path = described(tmp_path, (old, new))
    (warning,) = bindsmith.generate(path, lang="c", out=tmp_path / "out").warnings
    assert message in warning.message


@pytest.mark.parametrize(
    ("old", "new", "forth", "back"),
    [
        ("methods: db_*", "methods: [db_o*, db_close]", "source", "source"),
        ("methods: db_*", "methods: [db_open, db_close]", "source", "compatible"),
        (", parent: Db", "", "abi", "abi"),
        (", add_ref: row_ref", "", "source", "source"),
        ("methods: db_*", "methods: db_*, threads: shared", "compatible", "source"),
        ("db*, row: row*", "db*, row: {type: row*, consumed: true}", "abi", "abi"),
    ],
)
def test_diff(tmp_path, old, new, forth, back):
    one, other = described(tmp_path), described(tmp_path, (old, new), name="new.yaml")
    for pair, level in (((one, other), forth), ((other, one), back)):
        changes = bindsmith.diff(*pair).changes
        assert "unclassified-change" not in [change.rule for change in changes]
        worst = min(
            (c.level for c in changes), key=["abi", "source", "compatible"].index
        )
        assert worst == level, changes
