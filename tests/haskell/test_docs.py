"""Documentation, as Haddock shows it."""

import re
from html import unescape

import pytest

from tests import toolchains
from tests.haskell.packages import PROGRAMS, generate, sources
from tests.toolchains import run

DOCUMENTED = PROGRAMS / "documented.yaml"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return generate(DOCUMENTED, tmp_path_factory.mktemp("documented"))[0]


@pytest.fixture(scope="module")
def page(package):
    html = package / "html"
    run([toolchains.haddock(), "--html", "-o", html, *sources(package)], cwd=package)
    pages = (html / "Documented.html", html / "Documented-Types.html")
    return unescape("".join(each.read_text(encoding="utf-8") for each in pages))


@pytest.mark.slow
@pytest.mark.parametrize(
    "shown",
    [
        '<a href="https://example.org/a_%28b%29">A manual</a> comes first.',
        '<a href="https://example.org/guide/%2A/x">the <code>guide</code></a>',
        '<a href="https://example.org/auto">https://example.org/auto</a>',
        "It's <em>soft</em>, <strong>FILE</strong>, and <code>a/*b*/</code> is no",
        "nor is -} or {-.",
        "<h1>Use</h1>",
        "<pre>/* opens\nif (a) {\n    run(\"@\", '\\n', __LINE__); \\\n}\n>>> 1 + 1\n"
        "prop> False\n$ make\n</pre>",
        "<ol><li>inner</li></ol></li><li>second</li></ul>",
        "<code>a|b</code>",
        "<p>The end.</p>",
        "count: The <code>count</code>.</p><pre>indented(code);\n</pre>",
        'result: Gets the <a href="https://example.org/sum">sum</a>.',
        "depth: How <strong>deep</strong> it is.",
        "The <em>left</em>",
    ],
)
def test_markdown_is_translated(page, shown):
    assert shown in re.sub(r'<li value="\d+">', "<li>", page)


@pytest.mark.slow
def test_a_table_is_a_table(page):
    assert re.search(r"<th> ?Key *</th>.*<td> ?c/\*d *</td>", page, re.S)


def test_code_is_no_doctest(package):
    text = (package / "src/Documented.hs").read_text(encoding="utf-8")
    assert "1 + 1" in text
    assert not re.search(r"(?m)^-- *(>>>|prop>)", text)


def test_imported_text_stays_text(tmp_path):
    source = tmp_path / "api.yaml"
    source.write_text(DOCUMENTED.read_text() + "origin: api.h\n")
    package, _ = generate(source, tmp_path)
    text = (package / "src/Documented/Types.hs").read_text(encoding="utf-8")
    assert "-- | The *left*\n" in text
