"""A damaged HAT file gives bindings or an error with its place, and never a traceback."""

import random
import re

import pytest

import bindsmith
from bindsmith.commands.job import Job
from bindsmith.commands.load import load
from bindsmith.commands.rendering import render_languages
from bindsmith.model.diagnostics import Log
from tests.arrays.library import HERE
from tests.properties.test_damaged_inputs import COUNT

_PIECE = re.compile(r"""\[[\d, ]*\]|"[^"\n]*"|'[^'\n]*'|[\w.-]+|\S""")
_ODD = (
    *("", "-1", "0", "1.5", "true", "[]", "{}", "[[]]", "[{}]", '["n"]', "[0, 0]"),
    *("07:32:00", "9" * 30, '""', '"*"', '"void*"', '"float***"', '"n / 0"', '"٣"'),
    *('"\\u0000"', '"output"', '"element"', '"runtime_array"', '"device"', '"char*"'),
)


@pytest.mark.slow
def test_damage(tmp_path):
    text = (HERE / "signal.hat").read_text(encoding="utf-8")
    pieces, dice, refused = list(_PIECE.finditer(text)), random.Random(7), 0
    values = [p for p in pieces if text[: p.start()].endswith("= ")]
    path = tmp_path / "signal.hat"
    job = Job(input=(path,), lang=("rust", "c", "python", "haskell", "hat"))
    for _ in range(2 * COUNT):
        among = values if dice.random() < 0.7 else pieces
        start, end = dice.choice(among).span()
        other = dice.choice(_ODD) if dice.random() < 0.6 else dice.choice(among)[0]
        path.write_text(text[:start] + other + text[end:], encoding="utf-8")
        try:
            files, _ = render_languages(load(job, Log()), job)
            for name, code in files["python"].items():
                if name.endswith(".py") and "/_runtime/" not in name:
                    compile(code, name, "exec")
        except bindsmith.BindsmithError as error:
            assert all(each.line for each in error.diagnostics), str(error)
            refused += 1
    assert 0 < refused < 2 * COUNT
