"""The rules, by level. They are data: the comparisons choose among them."""

from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.rules.rule import RULES

__all__ = ["RULES", "abi", "compatible", "source"]
