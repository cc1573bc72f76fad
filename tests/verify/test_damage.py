"""Bindings that are wrong on purpose are caught, in each language."""

import re
from pathlib import Path

import pytest

import bindsmith
from tests.support import write_api

pytestmark = pytest.mark.slow

GADGET = Path(__file__).with_name("gadget.h")
FILES = {
    "c": "include/*.h",
    "rust": "src/lib.rs",
    "python": "gadget/_*.py",
    "haskell": "src/**/*.hs",
}
#: By the name that must be reported: patterns, and what replaces them.
EVERYWHERE = {
    "GADGET_LIMIT": [("4242", "4243")],
    "GADGET_NAME": [(r'(?<!")"gadget"(?=[;}\n])', '"gidget"')],
    "gadget_mode.GADGET_IDLE": [("7001", "7000")],
}
DAMAGE = {
    "c": {
        "span.low span.high": [
            (r"int32_t low;(\s+)int32_t high;", r"int32_t high;\1int32_t low;"),
            (r"BINDSMITH_ASSERT_OFFSET\(struct span.*", ""),
        ],
        "switches.spare": [("uint32_t spare :", "uint32_t : 1; uint32_t spare :")],
        "switches.red": [("uint32_t red", "int32_t red")],
        "IGadget.Start IGadget.Stop": [(r"(.*\*Start\).*\n)(.*\*Stop\).*\n)", r"\2\1")],
        "gadget_scale": [("int64_t amount", "int32_t amount")],
    },
    "rust": {
        "span.low span.high": [
            (r"(.*pub low.*\n)(.*pub high.*\n)", r"\2\1"),
            ("low @ 0, high @ 4", ""),
        ],
        "switches.spare": [(r"\(8, 20", "(9, 20")],
        "switches.red": [(r"get\(0, 3", "get_signed(0, 3")],
        "IGadget.Start IGadget.Stop": [(r"(.*pub Start.*\n)(.*pub Stop.*\n)", r"\2\1")],
        "gadget_scale": [("amount: i64", "amount: i32")],
    },
    "python": {
        "span.low span.high": [(r"(    low: .*\n)(    high: .*\n)", r"\2\1")],
        "switches.spare": [("shift=8, width=20", "shift=9, width=20")],
        "switches.red": [(r"(red: .*)c_uint32", r"\1c_int32")],
        "IGadget.Start IGadget.Stop": [
            (r"(Method\(\s+|_vtable\[)(\d)", lambda m: f"{m[1]}{1 - int(m[2])}")
        ],
        "gadget_scale": [('"amount", _c.c_int64', '"amount", _c.c_int32')],
    },
    "haskell": {
        "span.low span.high": [
            (r"\{ span_low(.*\s+), span_high", r"{ span_high\1, span_low")
        ],
        "switches.spare": [("Unsigned 8 20", "Unsigned 9 20")],
        "switches.red": [("Unsigned 0 3", "Signed 0 3")],
        "gadget_scale": [("Int64 -- \\^ amount", "Int32")],
    },
}


def damaged(out, language, edits):
    bindsmith.generate(GADGET, lang=language, out=out)
    paths = list((out / language).glob(FILES[language]))
    for pattern, replacement in edits:
        changes = [re.subn(pattern, replacement, path.read_text()) for path in paths]
        assert any(count for _, count in changes), pattern
        for path, (text, _) in zip(paths, changes, strict=True):
            path.write_text(text)
    return bindsmith.verify(GADGET, lang=language, out=out).mismatches


@pytest.mark.parametrize("language", DAMAGE)
def test_exactly_what_was_damaged_is_reported(language, tmp_path):
    damage = EVERYWHERE | DAMAGE[language]
    found = damaged(tmp_path, language, [e for each in damage.values() for e in each])
    assert {m.name for m in found} == {n for names in damage for n in names.split()}
    said = {(m.name, m.topic): m.message for m in found}
    assert said["GADGET_LIMIT", "constants"] == "value: 4243, and in C 4242"
    assert said["switches.spare", "bits"] == "bits: 9..28, and in C 8..27"
    if language != "haskell":
        assert said["span.low", "offsets"] == "offset: 4, and in C 0"
        assert said["IGadget.Stop", "slots"] == "slot: 0, and in C 1"
        assert said["IGadget.Stop", "calls"] == "it goes to slot 0 of the vtable"


@pytest.mark.parametrize("language", ["c", "rust"])
def test_bindings_that_fail_their_own_assertions(language, tmp_path):
    (found,) = damaged(tmp_path, language, DAMAGE[language]["span.low span.high"][:1])
    assert "do not build" in found.message
    assert "span" in found.message


@pytest.mark.parametrize("language", DAMAGE)
def test_a_lost_assembler_label(language, tmp_path):
    (found,) = damaged(tmp_path, language, [("gadget_open_v2", "gadget_open_v1")])
    assert "gadget_open_v1" in found.message


@pytest.mark.parametrize("language", ["c", "rust", "python"])
def test_a_missing_item_hides_no_other(language, tmp_path):
    found = damaged(tmp_path, language, [("GADGET_LIMIT", "LOST"), ("7002", "1")])
    assert [m.name for m in found] == ["GADGET_LIMIT", "gadget_mode.GADGET_BUSY"]


def test_the_header_is_the_truth_and_not_what_was_made_of_it(tmp_path):
    overlay = write_api(
        tmp_path,
        """
        edit:
          GADGET_LIMIT: {value: 1}
          GADGET_NAME: {rename: TITLE}
          span.high: {type: f32, rename: top}
          switches.spare: {bits: 19}
          gadget_scale.amount: {type: i32}
          gadget_open: {symbol: abs}
          IGadget.Stop.speed: {type: f32}
        """,
    )
    wrong = {"GADGET_LIMIT", "span.top", "switches.spare", "IGadget.Stop"}
    wrong |= {"gadget_scale", "gadget_open"}
    found = bindsmith.verify(GADGET, overlay=overlay).mismatches
    for language in ("c", "rust", "python"):
        assert {m.name for m in found if m.language == language} == wrong


def test_a_union_passed_in_the_wrong_registers(tmp_path):
    """Left to itself, libffi passes this one as if it held only the double."""
    header = tmp_path / "number.h"
    header.write_text(
        "union number { double real; long whole; };\nint f(union number n);"
    )
    assert bindsmith.verify(header, lang="python", out=tmp_path).ok
    module = tmp_path / "python/number/_types.py"
    module.write_text(module.read_text().replace('passed="1Q"', 'passed="1d"'))
    (found,) = bindsmith.verify(header, lang="python", out=tmp_path).mismatches
    assert (found.name, found.topic) == ("f", "calls")


def test_a_crash_costs_one_call(tmp_path):
    crash = (
        "return self->lpVtbl->Start",
        "__builtin_trap(); return self->lpVtbl->Start",
    )
    (found,) = damaged(tmp_path, "c", [crash])
    assert (found.name, found.message[:10]) == ("IGadget.Start", "it crashed")
