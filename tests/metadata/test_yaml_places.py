"""The places that are kept for a YAML file, checked against PyYAML's own nodes."""

import tracemalloc

import yaml

from bindsmith.model.diagnostics import Log
from bindsmith.readers.documents import load_document
from tests.support import EVERYTHING


def places_in(node, steps=()):
    """The steps to each value, and the nodes of its key and of itself."""
    for position, entry in enumerate(() if node.id == "scalar" else node.value):
        key, value = entry if node.id == "mapping" else (entry, entry)
        own = *steps, key.value if node.id == "mapping" else position
        yield own, key, value
        yield from places_in(value, own)


def test_every_key_and_value_is_found():
    source = load_document(EVERYTHING, Log())[1].source
    places = list(places_in(yaml.compose(EVERYTHING.read_text(), yaml.CBaseLoader)))
    assert len(places) > 200
    for steps, *nodes in places:
        key, value = ((n.start_mark.line + 1, n.start_mark.column + 1) for n in nodes)
        assert (source.locate(steps, True), source.locate(steps, False)) == (key, value)
        assert source.locate((*steps, "absent"), True) == value


def test_a_merged_key_is_where_it_was_written(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("a: &a\n  x: [1]\n  y: 2\nb:\n  <<: [*a, {z: 3}]\n  y: 4\nc: *a\n")
    data, place = load_document(path, Log())
    assert data["b"] == {"x": ["1"], "y": "4", "z": "3"}
    steps = ("b", "x", 0), ("b", "y"), ("b", "z"), ("c", "y")
    found = [place.source.locate(each, False) for each in steps]
    assert found == [(2, 7), (6, 6), (5, 16), (3, 6)]


def test_places_are_small_and_do_not_keep_the_data(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("".join(f"C{n}: {{type: u32, value: {n}}}\n" for n in range(2000)))
    load_document(EVERYTHING, Log())
    tracemalloc.start()
    try:
        _, place = load_document(path, Log())
        del _
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert place.source.locate(("C1999", "value"), True) == (2000, 20)
    assert kept < 10 * path.stat().st_size
