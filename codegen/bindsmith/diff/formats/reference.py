"""The text of `diff --explain`, which is also the page docs/diff-rules.md."""

from textwrap import fill

from bindsmith.diff.rules import RULES
from bindsmith.diff.rules.rule import LANGUAGES, LEVELS, Rule
from bindsmith.diff.waivers import unknown_rule
from bindsmith.diff.words import joined
from bindsmith.model.diagnostics import failure

_LEVELS = {
    "abi": "Programs that are already built break.",
    "source": "Built programs keep working, but some no longer compile.",
    "compatible": "Nothing breaks.",
}


def explain(rule_id: str) -> str:
    """Explain one rule in a few lines.

    For `all`, return the whole reference as Markdown.
    """
    if rule_id == "all":
        return _reference()
    if rule_id not in RULES:
        raise failure(*unknown_rule(rule_id))
    rule = RULES[rule_id]
    return f"{rule.id}: {_facts(rule)}\n\n{fill(rule.summary)}\n\n{fill(rule.advice)}\n"


def _facts(rule: Rule) -> str:
    facts = f"{rule.level}, {rule.bump} bump"
    if rule.languages == LANGUAGES:
        return f"{facts}, in every language"
    names = joined([name.title() for name in rule.languages])
    return f"{facts}, in {names}" if names else facts


def _reference() -> str:
    lines = [
        "# Rules of `bindsmith diff`",
        "",
        "[`bindsmith diff`](diff.md) reported a change, and you want to know whom it breaks and what to do.",
        "Look up the id that stands in brackets before the change, or print its entry:",
        "",
        "    bindsmith diff --explain field-moved",
        "",
        "A *built program* is one that was compiled against the old version, and now runs with the new",
        "library. To accept a change, write a [waiver](diff.md#waivers) with the rule's id.",
        "",
        "This page is the output of `bindsmith diff --explain all`, so do not edit it.",
    ]
    for level in LEVELS:
        lines += ["", f"## {level}", "", _LEVELS[level]]
        for rule in (rule for rule in RULES.values() if rule.level == level):
            text = f"{rule.summary} {rule.advice} ({_facts(rule)})"
            lines += ["", f"### {rule.id}", "", fill(text, 100, break_on_hyphens=False)]
    return "\n".join([*lines, ""])
