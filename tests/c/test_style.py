"""How a header reads: its documentation, its lists and the order of its parts."""

import pytest

from tests.c.compilers import check_syntax, generate
from tests.toolchains import ROOT


@pytest.fixture(scope="module")
def include(tmp_path_factory):
    source = ROOT / "tests/haskell/programs/documented.yaml"
    return generate(source, tmp_path_factory.mktemp("documented"))[0]


@pytest.fixture(scope="module")
def header(include):
    return (include / "documented.h").read_text(encoding="utf-8")


def test_clang_finds_each_documented_parameter(include, tmp_path):
    flags = ["-Wdocumentation", "-Xclang", "-ast-dump", "-fno-color-diagnostics"]
    text = "#include <documented.h>"
    tree = check_syntax("clang", text, tmp_path, include, flags=flags).stdout
    for found in (
        '[in] implicitly Param="count" ParamIndex=0',
        '[out] explicitly Param="result" ParamIndex=1',
        '[in] implicitly Param="depth" ParamIndex=0',
        '[in] implicitly Param="int_" ParamIndex=1',
    ):
        assert found in tree
    assert 'Param="silent"' not in tree


def test_markdown_stays_markdown(header):
    assert " * [A manual](https://example.org/a_(b)) comes first.\n" in header
    assert " * # Use\n *\n * ```c\n" in header


def test_assertions_follow_the_declarations(header):
    first = header.index("\nBINDSMITH_ASSERT_SIZE(struct Pair")
    assert header.index("void run(") < header.index("IWalker_Walk(") < first


def test_only_a_long_list_takes_a_line_for_each_parameter(tmp_path):
    source = """
        format: 1
        api: a
        functions:
          brief: {params: [x: i32, y: i32]}
          wordy: {params: [first_of_all: i32, after_that: i32, at_the_end: i32]}
    """
    text = (generate(source, tmp_path)[0] / "a.h").read_text(encoding="utf-8")
    assert "void brief(int32_t x, int32_t y);\n" in text
    assert "void wordy(\n    int32_t first_of_all,\n    int32_t after_that,\n" in text
