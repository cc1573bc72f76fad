"""`verify` passes right macros, and fails on each kind of damage."""

import shutil

import pytest

import bindsmith
from tests.c_header.headers import write
from tests.macros.programs import HERE

pytestmark = pytest.mark.slow
SHOP = HERE / "shop.h"
SIGNATURES = """
    format: 1
    functions:
      shop_total: {params: [basket: shop_basket*, extra: i32], returns: i32}
      shop_dozens: {params: [count: u8], returns: u8, body: "count * 12 + SHOP_LEAST(SHOP_BROKE, 1)"}
      shop_room: {params: [b: shop_basket*], returns: long, body: "shop_control(NULL, 3, b->filled, NULL)"}
"""
LANGUAGES = ["c", "rust", "python"]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    overlay = write(folder, SIGNATURES, "overlay.yaml")
    bindsmith.generate(SHOP, overlay=overlay, lang=LANGUAGES, out=folder / "out")
    return folder


def test_right_macros_pass(sound):
    found = bindsmith.verify(SHOP, overlay=sound / "overlay.yaml", lang=LANGUAGES)
    assert not found.mismatches
    assert {each.name for each in found.unchecked} == {"shop_step"}
    assert all(tally.checked["macros"] >= 35 for tally in found.tallies[1:])


DAMAGES = {
    "python": {
        "SHOP_SHARE": ("_rt.quotient(a, b)", "a // b"),
        "shop_visit": ("_c.c_uint8, basket, 16", "_c.c_uint8, basket, 17"),
        "shop_open_usual": ("corner shop')", "corner shoe')"),
        "shop_dozens": ("count * 12", "count * 13"),
        "SHOP_BUSY": ("2.5", "2.25"),
        "shop_total": ("(bindsmith_1, bindsmith_2)", "(bindsmith_1, 0)"),
    },
    "rust": {
        "SHOP_VERSION": ("major << 22", "major << 21"),
        "shop_set_name": ("place, 2, ", "place, 3, "),
        "SHOP_POINT_INIT": (
            "shop_point = shop_point { x: 3",
            "shop_point = shop_point { x: 4",
        ),
    },
    "c": {"shop_restock": ("!= 0) || ", "!= 0) && "), "SHOP_LEAST": ("a < b", "a > b")},
}


@pytest.mark.parametrize("language", DAMAGES)
def test_damage_is_found(sound, tmp_path, language):
    shutil.copytree(sound / "out", tmp_path / "out")
    files = [f for f in (tmp_path / "out" / language).rglob("*.*") if f.is_file()]
    for right, wrong in DAMAGES[language].values():
        having = [
            f for f in files if right in f.read_text() and "runtime" not in str(f)
        ]
        assert having, right
        for file in having:
            file.write_text(file.read_text().replace(right, wrong))
    options = {"overlay": sound / "overlay.yaml", "out": tmp_path / "out"}
    found = bindsmith.verify(SHOP, lang=[language], **options)
    assert {each.name for each in found.mismatches} >= set(DAMAGES[language])
    assert len(found.mismatches) <= len(DAMAGES[language]) + 1


def test_a_body_that_is_not_the_headers_is_found(tmp_path):
    text = "format: 1\nedit: {SHOP_SHARE: {body: a % b}}"
    overlay = write(tmp_path, text, "overlay.yaml")
    found = bindsmith.verify(SHOP, overlay=overlay, only=["SHOP_SHARE"], lang=["c"])
    (mismatch,) = found.mismatches
    assert "it gives" in mismatch.message and "and in C" in mismatch.message


def test_a_signature_that_does_not_fit_is_found(tmp_path):
    text = "format: 1\nfunctions: {shop_total: {params: [basket: i32, extra: i32]}}"
    overlay = write(tmp_path, text, "overlay.yaml")
    found = bindsmith.verify(SHOP, overlay=overlay, only=["shop_total"], lang=["c"])
    assert any("does not fit its macro" in each.message for each in found.mismatches)
