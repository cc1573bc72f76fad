"""Interfaces that have the same IID."""

import pytest

import bindsmith
from tests.support import load_api

API = """
format: 1
api: twins
interfaces:
  ILeft: {base: IUnknown, iid: 0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13}
  IRight: {base: IUnknown, iid: 0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13}
  IAlone: {base: IUnknown, iid: 1c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13}
"""


def shared(path, **options):
    items = load_api([path], **options).items
    return [item.name for item in items if getattr(item, "shared_iid", False)]


@pytest.mark.parametrize(
    ("origin", "only", "warned"),
    [
        ("", [], ["ILeft", "IRight"]),
        ("", ["ILeft"], ["ILeft"]),
        ("", ["IAlone"], []),
        ("origin: twins.h", [], []),
    ],
)
def test_a_warning_is_for_a_selected_iid_that_a_person_wrote(
    tmp_path, origin, only, warned
):
    (path := tmp_path / "twins.yaml").write_text(API + origin)
    warnings = bindsmith.import_api(path, out=tmp_path / "out.json", only=only).warnings
    assert [str(warning).split("`")[1] for warning in warnings] == warned
    assert shared(path, only=only) == [
        n for n in ("ILeft", "IRight") if n in (only or [n])
    ]


def test_an_overlay_can_vouch_that_the_two_are_one(tmp_path):
    (path := tmp_path / "twins.yaml").write_text(API)
    (overlay := tmp_path / "o.yaml").write_text(
        "format: 1\nedit: {ILeft: {shared_iid: false}}"
    )
    assert shared(path, overlay=[overlay]) == ["IRight"]
