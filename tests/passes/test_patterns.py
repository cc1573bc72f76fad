"""Matching many globs at once gives what the standard library gives for each."""

import random
from fnmatch import fnmatchcase

import pytest

from bindsmith.passes.patterns import Globs, matches
from tests.support import meaning, write_api

PARTS = [*"ab_.**?[]!", "[ab]", "[!a]", "[]a]", "[a-b]", "ab"]


@pytest.mark.parametrize("count", [1, 8, 9, 400])
@pytest.mark.parametrize("seed", range(3))
def test_random_globs(count, seed):
    pick = random.Random(seed)

    def text(parts):
        return "".join(pick.choices(parts, k=pick.randrange(6)))

    patterns = [text(PARTS) for _ in range(count)]
    names = list(dict.fromkeys(text("aabb_.[]!") for _ in range(300)))
    expected = {p: [n for n in names if fnmatchcase(n, p)] for p in patterns}
    assert matches(patterns, names) == expected


@pytest.mark.parametrize("form", ["*_{}", "*_{}_*", "item*_{}_*end", "?tem_{}_*"])
def test_a_name_is_tried_against_few_of_many_globs(form):
    globs = Globs(form.format(number) for number in range(5000))
    name = "item_1234" if form == "*_{}" else "item_1234_end"
    assert globs.matching(name) == [form.format(1234)]
    assert len(globs._matchers) == 1


def test_edits_apply_in_the_overlays_order_whatever_their_patterns(tmp_path):
    source = write_api(tmp_path, "structs: {S: {fields: [a: u8, b: u8]}}")
    edits = """
        edit:
          '*.a': {doc: first}
          S.*: {doc: second}
          '*.b': {doc: third}
    """
    overlay = write_api(tmp_path, edits, "overlay.yaml")
    a, b = meaning(source, overlay=overlay)["structs"]["S"]["fields"]
    assert (a["a"]["doc"], b["b"]["doc"]) == ("second", "third")
