"""A `doc` means the same in every language, and after `import`."""

import pytest

import bindsmith
from tests.support import cli, tree, write_api

LANGUAGES = ("rust", "c", "haskell")
FILES = ("rust/src/lib.rs", "c/include/api.h", "haskell/src/Api.hs")


def generated(source, out, **options):
    bindsmith.generate(source, name="api", lang=LANGUAGES, out=out, **options)
    return tree(out)


@pytest.mark.parametrize("suffix", ["yaml", "json"])
def test_import_keeps_markdown_and_plain_text_apart(tmp_path, suffix):
    header, copy = tmp_path / "t.h", tmp_path / f"copy.{suffix}"
    header.write_text("/** Gives *p*. */\nint f(void);\nint g(int x);\n#define A 1")
    edits = "edit: {g: {doc: Gives *q*.}, g.x: {doc: '**Big**'}}"
    rest = "doc: All *r*.\ngroup: {E: {constants: A, doc: Some *s*.}}"
    overlay = write_api(tmp_path, f"{edits}\n{rest}", "overlay.yaml")
    cli("import", header, "--name", "api", "--overlay", overlay, "--out", copy)
    files = generated(copy, tmp_path / "a")
    assert files == generated(header, tmp_path / "b", overlay=overlay)
    for text in (r"Gives \*p\*.", "Gives *q*.", "**Big**", "All *r*.", "Some *s*."):
        assert text.encode() in files[FILES[0]]


def test_plain_data_has_a_marked_doc_as_text(tmp_path):
    text = "origin: Mine\ndoc: {markdown: A}\nfunctions: {f: {doc: {markdown: B}}}"
    (tmp_path / "mine/extra-files").mkdir(parents=True)
    (tmp_path / "mine/extra-files/a.j2").write_text("{{ api.doc }}{{ items[0].doc }}")
    source = write_api(tmp_path, text)
    assert generated(source, tmp_path / "o", templates=tmp_path / "mine")["a"] == b"AB"


@pytest.mark.parametrize("top", ["", "origin: t.h\n"])
def test_spaces_and_joiners_of_other_scripts_stay(tmp_path, top):
    doc = r"`a\u200cb\u200dc` d\u00a0e\u3000f \u202e\x01"
    source = write_api(tmp_path, f'{top}functions: {{f: {{doc: "{doc}"}}}}')
    files = generated(source, tmp_path / "out")
    for name in FILES:
        text = files[name].decode()
        assert "a\u200cb\u200dc" in text
        assert any(f"d{space}e" in text for space in ("\xa0", "&#160;", " "))
        assert "\u202e" not in text and "\x01" not in text
