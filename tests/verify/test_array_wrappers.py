"""The wrappers of array functions are called, and those that are wrong are caught."""

from pathlib import Path

import pytest

import bindsmith
from tests.support import write_api

pytestmark = pytest.mark.slow

ARRAYS = Path(__file__).with_name("arrays.yaml")
LANGUAGES = ["rust", "python"]


def assert_caught(found, expected):
    assert {m.topic for m in found.mismatches} == {"wrappers"}
    messages = {m.name: m.message for m in found.mismatches}
    assert messages.keys() == expected.keys()
    for name, words in expected.items():
        assert words in messages[name], name


def test_every_kind_of_array_keeps_its_promises():
    found = bindsmith.verify(ARRAYS, lang=LANGUAGES, strict=True)
    assert found.mismatches == ()
    for tally in found.tallies[1:]:
        assert tally.checked["wrappers"] == tally.checked["calls"] > 12


#: By the name that must be reported: the edit that is wrong, and words of the report.
MISDESCRIBED = {
    "matmul": ("matmul.C: {shape: [N, M]}", "`C` "),
    "fixed": ("fixed.A: {shape: [4, 4]}", "the wrapper refuses a valid call"),
    "sized": (
        "sized.values: {size: (n - 1) * step}",
        "with `values` too short, the call is made all the same",
    ),
    "padded": ("padded.into: {offset: 1}", "`into` "),
    "dot": ("dot.mask: {length: null, size: n / 2}", "with `mask` too short, the call"),
    "range": (
        "range.output: {borrowed: true}",
        "`output` is never given to C's `free`",
    ),
    "split": ("split.first: {free: null}", "C's `free` gets a value that is not to be"),
    "table": ("table.entries: {borrowed: false}", "`entries` does not hold what"),
    "large": ("large.image: {shape: null, size: 262144}", "with `image` too"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_wrappers_made_from_a_wrong_description(language, tmp_path):
    edits = "".join(f"\n  {edit}" for edit, _ in MISDESCRIBED.values())
    overlay = write_api(tmp_path, f"edit:{edits}")
    bindsmith.generate(ARRAYS, overlay=overlay, lang=language, out=tmp_path)
    found = bindsmith.verify(ARRAYS, lang=language, out=tmp_path)
    expected = {name: words for name, (_, words) in MISDESCRIBED.items()}
    assert_caught(found, expected)


#: By name: words of the report, and a faulty function around `good`.
REPLACED = {
    "numbers": ("`least` is ", "(lambda r: (r[0], r[2], r[1]))(good(*given))"),
    "matmul": ("`C` does not hold what the callee left", "good(*given)[::-1]"),
    "fixed": (
        "`B` does not point at the user's array",
        "good(given[0], given[1].copy('F'), *given[2:])",
    ),
    "range": ("never given to C's `free`", "(kept.append(good(*given)), kept[-1])[1]"),
    "table": ("`entries` is of uint64", "good(*given).view('u8')"),
    "backwards": ("it does not reach the function", "None"),
}


def test_faulty_functions_in_the_place_of_wrappers(tmp_path):
    bindsmith.generate(ARRAYS, lang="python", out=tmp_path)
    lines = ["", "import sys", "package, kept = sys.modules[__name__], []"]
    lines += [
        f"{name} = (lambda good: lambda *given: {body})(package.{name})"
        for name, (_, body) in REPLACED.items()
    ]
    with (tmp_path / "python/arrays/__init__.py").open("a") as file:
        file.write("\n".join(lines))
    found = bindsmith.verify(ARRAYS, lang="python", out=tmp_path)
    assert_caught(found, {name: words for name, (words, _) in REPLACED.items()})


def test_an_api_that_has_the_free_of_c(tmp_path):
    api = write_api(
        tmp_path,
        """
        functions:
          free: {params: [block: void*]}
          both:
            params:
              - made: {type: i32*, dir: out, shape: [3]}
              - allocated: {type: i32**, dir: out, shape: [3]}
              - named: {type: i32**, dir: out, shape: [3], free: free}
        """,
    )
    assert bindsmith.verify(api, lang=LANGUAGES, strict=True).mismatches == ()


def test_what_cannot_be_called_is_unchecked(tmp_path):
    api = write_api(
        tmp_path,
        """
        functions:
          foreign: {extensions: [SSE2, sve], params: [a: {type: f32*, shape: [2]}]}
          huge: {params: [a: {type: f32*, shape: [100000, 100000]}]}
        """,
    )
    found = bindsmith.verify(api, lang=LANGUAGES)
    assert found.mismatches == ()
    assert sorted(u.name for u in found.unchecked) == ["foreign"] * 2 + ["huge"] * 2
