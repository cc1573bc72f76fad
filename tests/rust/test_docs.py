"""Documentation reaches rustdoc's pages as it was meant, with no warning and no doctest."""

import html
import re

import pytest

from tests.rust.crates import PROGRAMS, Crate
from tests.support import write_api

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("docs"), PROGRAMS / "docs.yaml")
    crate.env["CARGO_TARGET_DIR"] = crate.work / "target"
    crate.lint("--all-features")
    return crate


def page(crate, name):
    text = (crate.work / "target/doc/api" / name).read_text()
    return re.sub(r"\s+", " ", text[text.index("<body") :])


def test_nothing_is_a_doctest_or_too_wide(crate):
    assert "running 0 tests" in crate.cargo("test", "--doc", "--all-features").stdout
    assert crate.long_lines() == []


@pytest.mark.parametrize(
    "expected",
    [
        "Does <strong>much</strong> with <code>Vec&lt;T&gt;</code>",
        "&lt;b&gt;no HTML&lt;/b&gt;, a[0], [nothing]",
        '<a href="./page">a page</a>',
        '<a href="https://example.org/note" title="A title">a note</a>',
        '<a href="https://example.org/bare">',
        "one, lazily continued",
        "<ol> <li>nested</li> </ol>",
        "<blockquote> <p>quoted lazily</p>",
        "<code>a|b</code></td>",
        "be broken like \\ prose either</td></tr>",
        '<pre class="language-c"><code>f(1); if (a)',
        '<pre class="language-text"><code>fn main() { this does not compile }',
        '<pre class="language-text"><code>indented code',
        "would come first - as here",
        "around_here - 1</code>. More words follow.</p>",
    ],
)
def test_hand_written_markdown_stays_markdown(crate, expected):
    assert expected in page(crate, "fn.f.html")


def test_a_long_line_of_code_keeps_its_spaces(crate):
    text = html.unescape((crate.work / "target/doc/api/fn.f.html").read_text())
    assert "f(1);\nif (a) { and_a" in text
    assert "(first_argument,    second_argument); }" in text


def test_the_root_and_the_readme_keep_markdown_too(crate):
    assert '<a href="https://example.org/guide">the guide' in page(crate, "index.html")
    readme = (crate.folder / "README.md").read_text()
    assert "[the guide](https://example.org/guide), which is *short*." in readme


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("fn.f.html", "<code>x</code>: The <em>first</em> parameter"),
        ("fn.f.html", "<code>size</code> (implied): How many."),
        ("fn.f.html", "Returns</h2> <ul> <li><code>sum</code>: What they add up to."),
        ("raw/fn.f.html", "<code>size</code>: How many."),
        ("fn.scale.html", "<code>values</code>: Scaled in place."),
        ("type.Visit.html", "<code>depth</code>: How deep it is."),
        ("struct.IWalker.html", "<code>steps</code>: How far to go."),
        ("trait.IWalker_Impl.html", "<code>steps</code>: How far to go."),
    ],
)
def test_parameters_are_documented(crate, name, expected):
    assert expected in page(crate, name)


def test_a_comment_from_a_header_stays_text_and_an_overlay_is_markdown(tmp_path):
    (tmp_path / "t.h").write_text(
        "/** Gives *p* [a](b). */\nint f(void);\nint g(void);"
    )
    overlay = write_api(tmp_path, "edit: {g: {doc: Gives *q*.}}", "overlay.yaml")
    text = Crate(tmp_path, tmp_path / "t.h", overlay=overlay).lib.read_text()
    assert r"/// Gives \*p\* \[a\](b)." in text
    assert "/// Gives *q*." in text


def test_a_line_break_and_the_authors_own_safety_section(tmp_path):
    doc = r"One  \ntwo\n\n# Safety\n\nMine.\n\n# Notes\n\n```c\n# Safety\n```"
    source = write_api(tmp_path, f'functions: {{f: {{doc: "{doc}"}}}}')
    text = Crate(tmp_path, source).lib.read_text()
    lines = re.findall(r"(?m)^ */// ?(.*)", text)
    start = lines.index("One\\")
    assert [line[:10] for line in lines[start + 1 : start + 14] if line] == [
        *("two", "# Safety", "Mine.", "Nobody has"),
        *("# Notes", "```c", "# Safety", "```"),
    ]


@pytest.mark.slow
def test_a_nul_in_the_doc_does_not_stop_cargo(tmp_path):
    text = 'format: 1\ndoc: "One\\0two"\nconstants: {N: {type: u8, value: 1}}'
    Crate(tmp_path, text).cargo("check")
