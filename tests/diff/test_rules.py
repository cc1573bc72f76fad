"""Each rule has an old and a new file in rules/, and a place in the reference."""

from pathlib import Path

import pytest

import bindsmith
from bindsmith.diff.rules import RULES
from tests.support import ROOT, cli

PAIRS = Path(__file__).with_name("rules")
# These cannot happen without an addition.
ADDITIONS = {
    "count-moved": ["member-added"],
    "registers-changed": ["member-added"],
    "name-taken": ["item-added"],
    "implementation-changed": ["item-added"],
}


@pytest.mark.parametrize("rule", RULES)
def test_a_pair_shows_its_rule_and_no_other(rule):
    report = bindsmith.diff(PAIRS / rule / "old.yaml", PAIRS / rule / "new.yaml")
    expected = [rule, *ADDITIONS.get(rule, [])]
    assert [change.rule for change in report.changes] == expected
    change = report.changes[0]
    assert bool(change.languages) == (change.level == "source")
    assert (report.bump == "major") == (change.level != "compatible") == report.fails()


def test_no_pair_outlives_its_rule():
    assert {folder.name for folder in PAIRS.iterdir()} == set(RULES)


def test_the_reference_is_made_from_the_rules():
    page = (ROOT / "docs/diff-rules.md").read_text()
    assert cli("diff", "--explain", "all").stdout == page
    assert all(f"### {rule}\n" in page for rule in RULES)


def test_explain():
    assert cli("diff", "--explain", "field-moved").stdout.startswith("field-moved: abi")
    result = cli("diff", "--explain", "feild-moved")
    assert result.exit_code == 2 and "did you mean `field-moved`?" in result.stderr
