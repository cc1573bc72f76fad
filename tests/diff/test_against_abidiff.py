"""Seeded edits of C headers, compiled and given to abidiff as well.

BINDSMITH_DIFF_LIBRARIES sets the number of libraries; each gets every kind of edit.
"""

import os
import random
import re
from collections import Counter

import pytest

import bindsmith
from tests.diff.random_headers import MUTATIONS, header, mutated, random_library, source
from tests.support import ROOT
from tests.toolchains import abidiff, gcc, run

pytestmark = pytest.mark.slow

LIBRARIES = int(os.environ.get("BINDSMITH_DIFF_LIBRARIES", "5"))

# What abidiff says of a change that breaks built programs beyond dispute.
BREAK = re.compile(
    r"type size changed|size of symbol changed|offset changed|[1-9]\d* Removed"
    r"|parameter \d+ of type .* was (added|removed)|from value '"
)


def build(folder, items):
    folder.mkdir()
    (folder / "api.h").write_text(header(items))
    (folder / "api.c").write_text(source(items))
    run([gcc(), "-g", "-w", "-shared", "-fPIC", "-o", "api.so", "api.c"], cwd=folder)
    return folder


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """For each edit: its name, abidiff's report if it objects, and our changes."""
    root = tmp_path_factory.mktemp("abidiff")
    results = []
    for seed in range(LIBRARIES):
        rng = random.Random(seed)
        items = random_library(rng)
        old = build(root / str(seed), items)
        for number, name in enumerate(MUTATIONS):
            if edited := mutated(items, name, rng):
                new = build(root / f"{seed}-{number}", edited)
                libraries = [old / "api.so", new / "api.so"]
                done = run([abidiff(), "--no-added-syms", *libraries], check=False)
                assert not done.returncode & 3, done.stderr
                changes = bindsmith.diff(old / "api.h", new / "api.h").changes
                results.append((name, done.stdout if done.returncode else "", changes))
    return results


def worst(changes):
    return changes[0].level if changes else "none"


#: Where abidiff objects and we give no `abi`, every rule that we give is one of these.
MILDER = {
    "count-moved",
    "enumerator-removed",
    "enumerator-renamed",
    "item-renamed",
    "field-added-in-padding",
    "field-removed",
    "signedness-changed",
    "const-changed",
    "type-replaced",
}
#: Where abidiff is silent and we give `abi`.
STRICTER = {
    "convention-changed",
    "alignment-changed",
    "bit-width-changed",
    "signature-changed",
    "type-changed",
}


def is_excused(said, changes):
    """Whether each break that abidiff names is a closing count, or a pointer to void."""
    lines = [line for line in said.splitlines() if BREAK.search(line)]
    rules = {change.rule for change in changes}
    return all(
        ("_COUNT' from value" in line and "count-moved" in rules)
        or (re.search(r"size changed from (0 to|\d+ to 0 )", line) and "'void'" in said)
        for line in lines
    )


def test_no_break_that_abidiff_finds_is_missed(outcomes):
    assert len(outcomes) >= 200
    found = [outcome for outcome in outcomes if BREAK.search(outcome[1])]
    assert len(found) > len(outcomes) // 3
    missed = [o for o in found if worst(o[2]) != "abi" and not is_excused(*o[1:])]
    assert missed == []


def test_no_edit_passes_unseen(outcomes):
    assert [name for name, _, changes in outcomes if not changes] == []


def test_each_kind_of_disagreement_is_explained(outcomes):
    for name, said, changes in outcomes:
        rules = {change.rule for change in changes if change.level == worst(changes)}
        if said and worst(changes) != "abi":
            assert rules - {"member-added"} <= MILDER and rules & MILDER, (name, said)
        elif not said and worst(changes) == "abi":
            assert rules <= STRICTER, (name, changes)
    explained = (ROOT / "docs/diff.md").read_text().partition("## Beside abidiff")[2]
    assert all(f"`{rule}`" in explained for rule in MILDER | STRICTER)
    print(Counter((bool(said), worst(changes)) for _, said, changes in outcomes))
