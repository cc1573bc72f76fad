"""Tagged descriptors, and chains of records longer than Python recurses."""

import ctypes
import json

import pytest

SOURCE = """
format: 1
enums:
  Kind: {values: {SQUARE: 0, DISC: 1, RING: 2, NOTHING: 3}}
structs:
  Square: {fields: [side: f32]}
  Round: {fields: [radius: f32]}
  Figure:
    fields:
      - data: {type: const void*, tag: kind, cases: {SQUARE: Square, DISC: Round, RING: Round, NOTHING: void}}
      - kind: Kind
  Scene: {fields: [count: u32, figures: {type: const Figure*, length: count}, own: Figure]}
"""


@pytest.fixture(scope="module")
def api(workshop):
    return workshop.load(SOURCE, "figures")


def test_payloads_pass_in_lists_and_fields(api):
    ring = api.Figure(api.Round(2), api.RING)
    scene = api.Scene(figures=[api.Square(1), None, ring], own=api.Square(5))
    square, nothing, ring = scene.figures[: scene.count]
    assert [f.kind for f in (square, nothing, ring)] == [
        api.SQUARE,
        api.NOTHING,
        api.RING,
    ]
    assert (square.data.side, nothing.data, ring.data.radius) == (1, None, 2)
    assert scene.own.data.side == 5


def test_a_payload_of_several_tags_needs_one(api):
    with pytest.raises(ValueError, match="several tags take a Round: set kind"):
        api.Figure(data=api.Round())
    with pytest.raises(TypeError, match="several tags take a Round: pass a Figure"):
        api.Scene(figures=[api.Round()])


def test_a_newer_tag_takes_any_payload(api):
    payload = api.Scene()
    assert api.Figure(payload, 99).data == ctypes.addressof(payload)


@pytest.mark.slow
@pytest.mark.parametrize("link", ["T{}", "T{}*"])
def test_the_last_of_a_chain_resolves(workshop, link):
    structs = {"T0": {"fields": [{"n": "u8"}]}}
    structs |= {f"T{i + 1}": {"fields": [{"n": link.format(i)}]} for i in range(10_000)}
    api = workshop.load(
        json.dumps({"format": 1, "structs": structs}), f"chain{len(link)}"
    )
    assert ctypes.sizeof(api.T10000) == (8 if "*" in link else 1)
