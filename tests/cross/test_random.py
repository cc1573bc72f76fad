"""Random records and signatures on every row, against its gcc, or clang where it has none.

BINDSMITH_CROSS_CASES=2000 tries that many of each on each row, in batches.
"""

import os

import pytest

import bindsmith
from bindsmith.model.targets import TARGETS
from tests.cross.environment import LINKED, using
from tests.toolchains.cross import MSVC, PYTHON_TRIPLES
from tests.verify.random_header import random_header

pytestmark = pytest.mark.slow

CASES = int(os.environ.get("BINDSMITH_CROSS_CASES", 40))
BATCH = min(CASES, 250)
SEEDS = range(CASES // BATCH)
#: tests/verify has this machine's own row.
OTHERS = TARGETS[1:]
WITH_PYTHON = [t for t in OTHERS if t.triple in (*PYTHON_TRIPLES, MSVC)]


def verified(target, seed, lang, folder):
    """The tallies, and the reasons why something was not run."""
    # Rows that share their rules get different cases.
    text = random_header(100 * seed + TARGETS.index(target), BATCH, target)
    (header := folder / "random.h").write_text(text)
    found = bindsmith.verify(header, name="cases", lang=lang, target=target.triple)
    assert found.mismatches == ()
    unchecked = [each for each in found.unchecked if "Python 3.13" not in each.message]
    assert {each.topic for each in unchecked} <= {"run"}
    for tally in found.tallies[1:]:
        assert tally.checked["sizes"] > 0.9 * BATCH and tally.checked["bits"]
        if "calls" in tally.checked:
            left_out = {
                s.name for s in found.skipped if s.language in ("", tally.language)
            }
            calls = [name for name in left_out if name.startswith("call")]
            assert tally.checked["calls"] == BATCH - len(calls) > BATCH / 3
    return found.tallies[1:], [each.message for each in unchecked]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("target", OTHERS, ids=str)
def test_c_and_rust(target, seed, tmp_path):
    with using(target):
        tallies, (unrun,) = verified(target, seed, "c,rust", tmp_path)
    ran = ["calls" in tally.checked for tally in tallies]
    if target not in LINKED:
        assert unrun.startswith("no call is made") and ran == [False, False]
    elif target.system == "macos":
        assert "compiled and linked, but not run" in unrun and ran == [False, False]
    else:
        assert unrun.startswith("wrappers are not called") and ran == [True, True]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("target", WITH_PYTHON, ids=str)
def test_python(target, seed, tmp_path):
    with using(target, python=True):
        (tally,), unrun = verified(target, seed, "python", tmp_path)
    assert tally.checked["calls"]
    assert target.windows or (tally.checked["wrappers"] > BATCH / 4 and unrun == [])
