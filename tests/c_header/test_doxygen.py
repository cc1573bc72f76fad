"""Doxygen markup in a header becomes ordinary documentation."""

import pytest

import bindsmith
from bindsmith.backends.doxygen import plain_text
from tests.rust.crates import Crate

HEADER = r"""
/** \brief Opens a jar, as #jar_shut() expects.
 *
 * See @ref jars "the guide", and keep \b every a*b*c of @p size.
 * @ingroup jars
 * @param[in] size Its size, which
 *        may be one of:
 * <ul>
 *   <li>#JAR_BIG, in steps:
 *     <ol><li>first<li>second</ol>
 *   <li><code>0</code>
 * </ul>
 * Nothing else.
 * @retval -1 It is stuck.
 * @note Not <b>twice</b>.
 * @code{.c}
 * #include <jar.h>
 *     jar_open(1); // @p stays
 * @endcode
 */
int jar_open(int size);
/** <ul><ul><ul><li><li>deep</ul></ul></ul></ul> @param */
int jar_shut(void);
/** @{ */
int jar_empty(void);
"""
PLAIN = """\
Opens a jar, as `jar_shut()` expects.

See the guide, and keep every a*b*c of `size`.

Note: Not twice.

    #include <jar.h>
        jar_open(1); // @p stays

Parameters in C:
- `size` (in): Its size, which
  may be one of:
  - `JAR_BIG`, in steps:
    1. first
    2. second
  - `0`

  Nothing else.

Result in C:
- `-1`: It is stuck."""


@pytest.fixture
def header(tmp_path):
    (tmp_path / "jar.h").write_text(HEADER)
    return tmp_path / "jar.h"


def text_of(folder, pattern):
    return " ".join(" ".join(p.read_text() for p in folder.rglob(pattern)).split())


def test_each_language(header, tmp_path):
    out = tmp_path / "out"
    bindsmith.generate(header, lang="rust,python,haskell,c", library="jar", out=out)
    assert " ".join(PLAIN.split()) in text_of(out / "python", "*.py")
    rust = text_of(out / "rust", "*.rs")
    assert "/// # Parameters in C /// /// - `size` (in): Its size" in rust
    assert r"every a\*b\*c of `size`" in rust and "@param[in]" not in rust
    assert "Note: Not twice." in text_of(out / "haskell", "*.hs")
    assert "@param[in] size" in text_of(out / "c", "*.h")


def test_the_layout_of_plain_text():
    comment = HEADER.split("/** ")[1].split("*/")[0].replace("\n *", "\n")
    assert plain_text(comment.replace("\n ", "\n")) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "Write to me@see.org or @see.org, about C# and bug #12.",
        "Use #define or #ifdef, and the colour #FF0000.",
        r"Open C:\a\b or \note.txt, with std::string and \n.",
        "A `@param x` and `#name` in code.\n\n  - an indented\n    list",
        "If a <b and b> c, @unknown stays.",
    ],
)
def test_other_text_is_unchanged(text):
    assert plain_text(text) == text


@pytest.mark.slow
def test_rustdoc_accepts_it_and_runs_nothing(header, tmp_path):
    crate = Crate(tmp_path, header, library="")
    crate.lint()
    assert "running 0 tests" in crate.cargo("test", "--doc").stdout
