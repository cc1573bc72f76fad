"""Random records and signatures, read from a header, agree with gcc and with clang.

BINDSMITH_RANDOM_CASES=10000 tries that many of each, in batches.
"""

import os
from collections import Counter

import pytest

import bindsmith
from tests.toolchains import clang, gcc
from tests.verify.random_header import random_header

CASES = int(os.environ.get("BINDSMITH_RANDOM_CASES", 120))
BATCH = min(CASES, 250)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(CASES // BATCH))
def test_random_header(seed, tmp_path, monkeypatch):
    (header := tmp_path / "random.h").write_text(random_header(seed, BATCH))
    wrong = []
    for compiler in gcc(), clang():
        monkeypatch.setenv("CC", str(compiler))
        found = bindsmith.verify(header, name="cases", out=tmp_path)
        wrong.append({(m.name, m.language): m.message for m in found.mismatches})
        assert [u for u in found.unchecked if "Python 3.13" not in u.message] == []
        for tally in found.tallies[1:]:
            left_out = [s for s in found.skipped if s.language in ("", tally.language)]
            calls = [s for s in left_out if s.name.startswith("call")]
            assert tally.checked["sizes"] > 0.95 * BATCH
            assert tally.checked["calls"] == BATCH - len(calls) > BATCH / 2
    with_gcc, with_clang = wrong
    skipped = dict(Counter(each.language for each in found.skipped))
    print(f"seed {seed}: skipped {skipped}, gcc {with_gcc}, clang {with_clang}")
    assert {key: with_gcc[key] for key in with_gcc.keys() & with_clang} == {}
    # The same bindings agree with one compiler, so it is the two that differ.
    assert len({name for name, _ in with_gcc | with_clang}) <= BATCH / 50
