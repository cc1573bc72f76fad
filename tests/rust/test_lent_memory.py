"""Calls that `safe: inferred` must refuse, as the callee uses more than it was lent."""

import re

import pytest

import bindsmith

API = """
format: 1
api: lent
safe: inferred
structs:
  Info: {fields: [size: {type: u32, default: sizeof}, count: u32]}
  Holder: {fields: [info: Info]}
  Ticket: {fields: [state: u32]}
functions:
  new_info: {params: [info: {type: Info*, dir: out}]}
  fill_info: {params: [info: {type: Info*, dir: inout}]}
  fill_holder: {params: [holder: {type: Holder*, dir: inout}]}
  read_now:
    params: [data: {type: u8*, dir: out, length: n}, n: u32]
  read_later:
    params:
      - data: {type: u8*, dir: out, length: n}
      - n: u32
      - done: {type: u32*, dir: out}
      - ticket: {type: Ticket*, optional: true, retained: true}
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lent")
    (folder / "lent.yaml").write_text(API)
    bindsmith.generate(folder / "lent.yaml", lang="rust", out=folder)
    return (folder / "rust/src/lib.rs").read_text()


def test_safe_code_cannot_overstate_a_size_field_or_start_work_that_goes_on(source):
    assert set(re.findall(r"(?m)^pub fn (\w+)", source)) == {"new_info", "read_now"}


def test_the_safety_section_names_what_the_callee_may_go_on_using(source):
    before = source.partition("pub unsafe fn read_later")[0].rpartition("# Safety")[2]
    section = " ".join(before.replace("///", "").split())
    assert "keeps `ticket`, it may go on using `data` after the borrow ends" in section
    assert "it must not write `done` after the call returns" in section
