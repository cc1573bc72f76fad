"""`chain` and `extends` in the checker, overlays, `--only`, `import` and `diff`."""

from pathlib import Path

import pytest

import bindsmith
from tests.support import load_api

ORDERS = Path(__file__).with_name("orders.yaml")
LINK = "next: {type: void*, chain: true}"


def heads(api, name):
    return [str(h) for item in api.items if item.name == name for h in item.extends]


@pytest.mark.parametrize(
    "struct, message",
    [
        ("{fields: [next: {type: u8*, chain: true}]}", "cannot link"),
        (f"{{packed: true, fields: [{LINK}]}}", "cannot link"),
        (f"{{fields: [{LINK}, more: {{type: void*, chain: true}}]}}", "second `chain`"),
        ("{extends: Head, fields: [a: u8]}", "has no `chain`"),
        (f"{{extends: Plain, fields: [{LINK}]}}", "not a struct with a `chain`"),
        (f"{{extends: Haed, fields: [{LINK}]}}", "Haed"),
        (f"{{extends: Head, fields: [a: u8, {LINK}]}}", "does not start as"),
    ],
)
def test_misuse_is_refused(tmp_path, struct, message):
    others = f"Head: {{fields: [{LINK}]}}, Plain: {{fields: [a: u8]}}"
    (tmp_path / "a.yaml").write_text(f"format: 1\nstructs: {{{others}, S: {struct}}}")
    with pytest.raises(bindsmith.BindsmithError, match=message):
        load_api(tmp_path / "a.yaml")


def test_an_overlay_sets_it_and_a_rename_follows(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    edits = "{Price: {extends: [Stock, Order]}, Box: {rename: Crate}}"
    overlay.write_text(f"format: 1\nedit: {edits}")
    api = load_api(ORDERS, overlay=[overlay])
    assert heads(api, "Price") == ["Stock", "Order"]
    assert heads(api, "Wrap") == ["Order", "Crate"]


def test_only_keeps_the_head():
    assert "Stock" in [item.name for item in load_api(ORDERS, only="Price").items]


@pytest.mark.parametrize("options", [{}, {"exclude": "Stock"}, {"raw": True}])
def test_every_language_is_generated(tmp_path, options):
    languages = ["rust", "c", "python", "haskell"]
    bindsmith.generate(ORDERS, lang=languages, out=tmp_path, **options)
    assert any(tmp_path.rglob("chains.py")) == ("raw" not in options)


def test_diff_tells_a_gain_from_a_loss(tmp_path):
    bindsmith.import_api(ORDERS, out=tmp_path / "same.yaml")
    assert bindsmith.diff(ORDERS, tmp_path / "same.yaml").changes == ()
    fewer = tmp_path / "orders.yaml"
    fewer.write_text(ORDERS.read_text().replace("[Order, Box]", "[Box]"))
    assert [c.rule for c in bindsmith.diff(ORDERS, fewer).changes] == [
        "wrapper-changed"
    ]
    gained = bindsmith.diff(fewer, ORDERS).changes
    assert [change.rule for change in gained] == ["annotation-changed"]
