"""A program that constructs an enum still builds once that has been renamed."""

import pytest

import bindsmith
from tests.rust.crates import Crate
from tests.support import write_api

OLD = "enums: {ModeEXT: {values: {FAST: 1}}}"
NEW = """
enums: {Mode: {values: {FAST: 1}}}
aliases: {ModeEXT: {type: Mode, synonym: true}}
"""


def test_only_a_synonym_is_compatible(tmp_path):
    old = write_api(tmp_path, OLD)
    for text, rule in [
        (NEW, "renamed-with-alias"),
        (NEW.replace("true", "false"), "item-renamed"),
    ]:
        report = bindsmith.diff(old, write_api(tmp_path, text, "new.yaml"))
        assert [change.rule for change in report.changes] == [rule]


@pytest.mark.slow
def test_rust(tmp_path):
    program = """
    use api::*;
    fn main() {
        let ModeEXT(number): ModeEXT = ModeEXT::FAST;
        println!("{:?}", ModeEXT(number));
    }
    """
    assert "FAST" in Crate(tmp_path, write_api(tmp_path, NEW)).run(program)
