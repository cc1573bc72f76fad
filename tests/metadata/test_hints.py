"""A hint names the word that was meant."""

import pytest

from bindsmith.model.diagnostics import did_you_mean

CHOICES = ["Target", "Reg", "add", "addi", "if", "length", "lengths", "form", "from"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("Rge", "Reg"),
        ("adid", "addi"),
        ("fi", "if"),
        ("lenght", "length"),
        ("lengt", "length"),
        ("Traget", "Target"),
        ("FROM", "from"),
    ],
)
def test_the_commonest_slips(word, meant):
    assert did_you_mean(word, CHOICES) == f"did you mean `{meant}`?"


@pytest.mark.parametrize("word", ["", "x", "pointer"])
def test_nothing_is_close(word):
    assert did_you_mean(word, CHOICES, "no hint") == "no hint"
