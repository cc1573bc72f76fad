"""The keys of errors: their misuse, overlays, selection, `import` and `diff`."""

from pathlib import Path

import pytest

import bindsmith
from tests.diff.support import breaks, compared
from tests.support import errors_of, load_api, meaning, write_api

VAULT = Path(__file__).with_name("vault.yaml")
BASE = """
enums:
  Status: {values: {OK: 0, BAD: -1, MORE: 1}}
  Size: {type: u32, values: {SMALL: 0}}
structs:
  Last: {fields: [text: const char*]}
errors:
  %s
functions:
  last: const Last*
  text: {params: [code: Status], returns: const char*}
  failed: {params: [code: usize], returns: bool}
  pair: {params: [a: i32, b: i32], returns: const char*}
  call: %s
"""


@pytest.mark.parametrize(
    ("error", "call", "message", "hint"),
    [
        ("E: {type: f32, fails: zero}", "i32", "cannot be of type `f32`", "an enum"),
        ("E: {type: Status}", "i32", "either `success` or `fails`", "negative"),
        ("E: {success: 0, fails: zero}", "i32", "either `success` or `fails`", ""),
        ("E: {type: Size, fails: negative}", "i32", "never negative", "`success`"),
        ("E: {fails: negatve}", "i32", "unknown function `negatve`", "`negative`"),
        ("E: {fails: text}", "i32", "cannot test", "one integer"),
        ("E: {fails: zero, os_error: last}", "i32", "cannot test", "one integer"),
        ("E: {success: [OKK]}", "i32", "not an enumerator", "`OK`"),
        ("E: {type: u8, success: 256}", "i32", "out of range", "255"),
        ("E: {success: 0, message: last}", "i32", "is not text", "`last.text`"),
        ("E: {success: 0, message: last.txt}", "i32", "no text field", "`last.text`"),
        (
            "E: {success: 0, message: pair}",
            "i32",
            "more than one",
            "the code, a handle",
        ),
        ("E: {success: 0}", "{returns: i32, error: EE}", "unknown error", "`E`"),
        ("E: {success: 0}", "{returns: i32, error: true}", "which error", "`errors`"),
        ("E: {success: 0}", "{error: E}", "`void`, which is not an integer", "remove"),
        ("E: {success: 0}", "{returns: u8*, error: E}", "only `fails: zero`", ""),
        ("E: {fails: negative}", "{returns: u32, error: E}", "never negative", ""),
        ("E: {fails: failed}", "{returns: i32, error: E}", "takes `usize`", ""),
        ("E: {success: 0}", "{returns: i32, success: 1}", "and no error", "`error`"),
        ("E: {success: 0}", "{returns: i32, error: E, fails: x}", "`fails: x`", "zero"),
        (
            "{E: {type: Status, success: OK}, F: {type: Status, fails: negative}}",
            "i32",
            "already covers",
            "integer type",
        ),
    ],
)
def test_misuse_is_refused_with_a_place_and_a_hint(
    tmp_path, error, call, message, hint
):
    (fault,) = errors_of([write_api(tmp_path, BASE % (error, call))])
    assert message in fault.message and hint in fault.hint and fault.line


def test_import_reads_back_the_same(tmp_path):
    bindsmith.import_api(VAULT, out=tmp_path / "again.yaml")
    assert bindsmith.diff(VAULT, tmp_path / "again.yaml").changes == ()


def test_a_selection_keeps_the_error_and_what_that_calls():
    def names(only):
        return {item.name for item in load_api([VAULT], only=[only]).items}

    assert names("answer") == {"answer", "Status", "VaultError", "status_text"}
    assert names("answer_plainly") == {"answer_plainly", "Status"}
    assert {"query_db", "db_message", "DbError"} <= names("query_step")
    assert {"KERNEL_NOT_FOUND", "kernel_to_errno"} <= names("kernel_call")


def test_an_overlay_adds_errors_and_its_renames_are_followed(tmp_path):
    api = write_api(tmp_path, BASE.replace("errors:", "") % ("", "usize"))
    overlay = """
        errors:
          E: {type: Status, success: [OK], message: [text, last.text]}
          F: {type: usize, fails: failed}
        edit:
          "*": {error: F}
          F: {rename: G, status: true}
          text: {rename: explain}
          last: {rename: latest}
          failed: {rename: is_error}
          Status.OK: {rename: FINE}
    """
    read = meaning([api], overlay=[write_api(tmp_path, overlay, "overlay.yaml")])
    assert read["errors"] == {
        "E": {"type": "Status", "success": [0], "message": ["explain", "latest.text"]},
        "G": {"type": "usize", "fails": "is_error", "status": True},
    }
    assert read["functions"]["call"]["error"] == "G"


def test_a_wide_edit_that_suits_nothing_is_reported(tmp_path):
    api = write_api(tmp_path, BASE % ("E: {fails: negative}", "u32"))
    overlay = write_api(tmp_path, "edit: {c*: {error: E}}", "overlay.yaml")
    (warning,) = bindsmith.generate(
        api, overlay=overlay, out=tmp_path, lang="c"
    ).warnings
    assert "`error` has no effect on `call`" in warning.message


ENUM = "E: {type: Status, success: OK}"
OTHER = "X: {success: 0}"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            (OTHER, "Status"),
            (f"{OTHER}\n  {ENUM}", "Status"),
            [("wrapper-changed", "call")],
        ),
        (
            (ENUM, "Status"),
            (ENUM.replace("success: OK", "fails: nonzero"), "Status"),
            [],
        ),
        ((ENUM, "Status"), (ENUM.replace("}", ", message: text}"), "Status"), []),
        (
            (ENUM, "i32"),
            (ENUM.replace("OK", "[OK, MORE]"), "i32"),
            [("failure-value-changed", "E")],
        ),
        (
            (ENUM, "Status"),
            (ENUM, "{returns: Status, success: MORE}"),
            [("failure-value-changed", "call")],
        ),
        (
            (ENUM, "Status"),
            (ENUM, "{returns: Status, error: false}"),
            [("wrapper-changed", "call")],
        ),
        (
            ("E: {fails: negative}", "{returns: i32, error: E}"),
            ("E: {fails: negative, status: true}", "{returns: i32, error: E}"),
            [("wrapper-changed", "call")],
        ),
        (
            (f"{OTHER}\n  {ENUM}", "Status"),
            (f"{OTHER}\n  {ENUM}", "{returns: Status, error: X}"),
            [("wrapper-changed", "call")],
        ),
        ((f"{OTHER}\n  {ENUM}", "i32"), (ENUM, "i32"), [("item-removed", "X")]),
    ],
)
def test_diff(tmp_path, old, new, expected):
    assert breaks(compared(tmp_path, BASE % old, BASE % new)) == expected
