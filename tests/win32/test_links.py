"""Items link to their pages in a manual."""

import ast

import pytest

import bindsmith
from tests.win32.inputs import INPUTS

SITE = "https://learn.microsoft.com/windows/win32/api"


def docstrings(folder):
    nodes = (
        node
        for file in folder.glob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    )
    return {node.name: ast.get_docstring(node) for node in nodes}


@pytest.mark.slow
def test_each_item_of_a_winmd_has_its_own_link(tmp_path):
    only = ["CreateFileW", "IPersistFile", "WIN32_FIND_DATAW"]
    bindsmith.generate(
        INPUTS["winmd"](), only=only, lang=["rust", "python"], out=tmp_path, name="api"
    )
    docs = docstrings(tmp_path / "python/api")
    rust = (tmp_path / "rust/src/lib.rs").read_text()
    for name, page in {
        "CreateFileW": "fileapi/nf-fileapi-createfilew",
        "WIN32_FIND_DATAW": "minwinbase/ns-minwinbase-win32_find_dataw",
        "IPersistFile": "objidl/nn-objidl-ipersistfile",
        "IsDirty": "objidl/nf-objidl-ipersistfile-isdirty",
    }.items():
        assert docs[name].endswith(f"See {SITE}/{page}")
        below = rust.partition(f"/// See <{SITE}/{page}>.")[2]
        assert name in below.partition("pub ")[2].partition("\n")[0]


def describe(path, url):
    path.write_text(
        "format: 1\napi: api\ninterfaces:\n  IThing:\n    methods:\n"
        f"      - First: {{url: '{url}/first'}}\n      - Second: {{url: '{url}/second'}}\n"
    )
    return path


def test_methods_that_are_alike_keep_their_own_links(tmp_path):
    source = describe(tmp_path / "api.yaml", "https://example.org")
    bindsmith.import_api(source, out=tmp_path / "again.yaml")
    bindsmith.generate(tmp_path / "again.yaml", lang="python", out=tmp_path)
    docs = docstrings(tmp_path / "python/api")
    assert docs["First"] == "See https://example.org/first"
    assert docs["Second"] == "See https://example.org/second"


def test_a_link_that_moves_is_no_change(tmp_path):
    old = describe(tmp_path / "old.yaml", "https://example.org/1")
    new = describe(tmp_path / "new.yaml", "https://example.org/2")
    assert bindsmith.diff(old, new).changes == ()


@pytest.mark.parametrize("url", ["manual", "https://a b", "https://a>", "file:///a"])
def test_only_a_web_address_is_a_link(tmp_path, url):
    with pytest.raises(bindsmith.BindsmithError, match=r"6:.*is not a web address"):
        bindsmith.generate(describe(tmp_path / "api.yaml", url), out=tmp_path)
