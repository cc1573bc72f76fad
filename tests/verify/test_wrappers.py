"""The layer that users call keeps its promises, and wrappers that do not are caught.

A wrapper is damaged in two ways, and neither depends on how the output is laid out. The
bindings are generated from a description that is wrong, or a faulty function takes the
place of the generated one.
"""

import re
from pathlib import Path

import pytest

import bindsmith
from tests.support import write_api

pytestmark = pytest.mark.slow

WRAPPED = Path(__file__).with_name("wrapped.yaml")
LANGUAGES = ["rust", "python"]


def said(found):
    assert {m.topic for m in found.mismatches} <= {"wrappers"}
    return {m.name: m.message for m in found.mismatches}


def assert_caught(found, expected):
    messages = said(found)
    assert messages.keys() == expected.keys()
    for name, words in expected.items():
        assert words in messages[name], name


@pytest.mark.parametrize("com", ["target", "microsoft"])
def test_every_kind_of_wrapper_keeps_its_promises(com, tmp_path):
    overlay = write_api(tmp_path, f"com: {com}")
    found = bindsmith.verify(WRAPPED, overlay=overlay, lang=LANGUAGES, strict=True)
    assert found.mismatches == ()
    for tally in found.tallies[1:]:
        # One of the calls is that of a callback, which has no wrapper.
        assert tally.checked["wrappers"] == tally.checked["calls"] - 1 > 30


#: By the name that must be reported: the edit that is wrong, and words of the report.
MISDESCRIBED = {
    "fill": (
        "fill.values: {byte_length: count}",
        "`count` is 12, and should be 3; the bytes beside `values` are overwritten",
    ),
    "fill_bytes": ("fill_bytes.words: {length: size}", "`size` is 3, and should be 6"),
    "IStore.Read": (
        "IStore.Read.into: {byte_length: room}",
        "the bytes beside `into` are overwritten",
    ),
    "describe": ("describe: {free: null}", "the result is never given to `text_free`"),
    "explain": (
        "explain.kept: {borrowed: false, free: text_free}",
        "`text_free` gets a value that is not to be freed",
    ),
    "node_new": ("node_new: {free: text_free}", "never given to `node_free`"),
    "file_close": (
        "file_close: {fails_with: -2}",
        "when it fails, the wrapper gives no",
    ),
    "node_copy": (
        "node_copy: {borrowed_if_equal: null}",
        "when it gives back what it was given, `node_drop` gets a value that is not",
    ),
    "session_find": (
        "session_find.session: {undefined_if_returns: null}",
        "when it returns 1, `session` is ",
    ),
    "query": ("Header.size: {default: null}", "`header` does not hold its own size"),
    "IStore.Child": ("IStore.Child.child: {borrowed: true}", "released too seldom"),
    "IStore.Parent": ("IStore.Parent.parent: {borrowed: false}", "released too often"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_wrappers_made_from_a_wrong_description(language, tmp_path):
    edits = "".join(f"\n  {edit}" for edit, _ in MISDESCRIBED.values())
    overlay = write_api(tmp_path, f"edit:{edits}")
    bindsmith.generate(WRAPPED, overlay=overlay, lang=language, out=tmp_path)
    found = bindsmith.verify(WRAPPED, lang=language, out=tmp_path)
    assert_caught(found, {name: words for name, (_, words) in MISDESCRIBED.items()})


#: By name: words of the report, and a faulty function around `good`, in Rust and Python.
REPLACED = {
    "measure": (
        "`width` is ",
        "() -> (i32, i32) { let (width, height) = good(); (height, width) }",
        "lambda: good()[::-1]",
    ),
    "fill": (
        "`count` is 2, and should be 3",
        "(values: &mut [u32]) { good(&mut values[1..]) }",
        "lambda values: good(list(values)[1:])",
    ),
    "session_open": (
        "`session` is never given to `session_close`",
        """() -> Result<Owned<Session>> {
            Ok(Owned::new(good()?.into_raw(), |_| ()))
        }""",
        "lambda: (kept.append(good()), kept[-1])[1]",
    ),
    "node_new": (
        "the result is freed while the user holds it",
        "() -> Owned<*mut Node> { let node = good(); node_free(*node); node }",
        "lambda: (node := good(), node._resource_.destructor.free(int(node)))[0]",
    ),
    "texts": (
        "`wide` arrives as",
        """(narrow: &core::ffi::CStr, utf16: Option<&str>, wide: &str) {
            good(narrow, utf16, &wide[1..])
        }""",
        "lambda narrow, utf16, wide: good(narrow, utf16, wide[1:])",
    ),
    "fill_bytes": (
        "it does not reach the function",
        "(_: &mut [u16]) {}",
        "lambda words: None",
    ),
    "version": (
        "it calls another function, or calls twice",
        "() -> Option<Text<u16>> { good(); good() }",
        "lambda: (good(), good())[1]",
    ),
}


def replace_in_rust(out):
    """Each wrapper gets another name, and the faulty function takes its own."""
    root = out / "rust/src/lib.rs"
    functions = ""
    for name, (_, rust, _) in REPLACED.items():
        wrapper = rf"(?m)^(pub (?:unsafe )?fn ){name}\b"
        text, count = re.subn(wrapper, rf"\1good_{name}", root.read_text())
        assert count == 1, name
        root.write_text(text)
        functions += f"pub unsafe fn {name}{rust.replace('good(', f'good_{name}(')}\n"
    root.write_text(root.read_text() + functions)


def replace_in_python(out):
    lines = ["", "import sys", "package, kept = sys.modules[__name__], []"]
    lines += [
        f"{name} = (lambda good: {python})(package.{name})"
        for name, (_, _, python) in REPLACED.items()
    ]
    with (out / "python/wrapped/__init__.py").open("a") as file:
        file.write("\n".join(lines))


@pytest.mark.parametrize("language", LANGUAGES)
def test_faulty_functions_in_the_place_of_wrappers(language, tmp_path):
    bindsmith.generate(WRAPPED, lang=language, out=tmp_path)
    {"rust": replace_in_rust, "python": replace_in_python}[language](tmp_path)
    found = bindsmith.verify(WRAPPED, lang=language, out=tmp_path)
    assert_caught(found, {name: words for name, (words, _, _) in REPLACED.items()})


@pytest.mark.parametrize("language", LANGUAGES)
def test_bindings_without_their_wrappers(language, tmp_path):
    api = write_api(
        tmp_path,
        """
        functions:
          plain: {params: [a: i32]}
          sum: {params: [values: {type: const i32*, length: count}, count: usize]}
        """,
    )
    bindsmith.generate(api, lang=language, out=tmp_path, raw=True)
    assert bindsmith.verify(api, lang=language, out=tmp_path, raw=True).ok
    assert said(bindsmith.verify(api, lang=language, out=tmp_path)).keys() == {"sum"}


def test_slices_that_disagree_must_be_refused(tmp_path):
    text = """
        functions:
          dot:
            params:
              - a: {type: const f32*, length: n}
              - b: {type: const f32*, length: n}
              - n: usize
        """
    api = write_api(tmp_path, text)
    bindsmith.generate(api, lang="python", out=tmp_path)
    with (tmp_path / "python/api/__init__.py").open("a") as file:
        file.write("\nimport api\ngood = api.dot\ndef dot(a, b): good(a[: len(b)], b)")
    assert said(bindsmith.verify(api, lang="python", out=tmp_path)) == {
        "dot": "with slices that disagree, the call is made all the same"
    }


def test_what_cannot_be_called_is_unchecked(tmp_path):
    api = write_api(
        tmp_path,
        """
        functions:
          shift: {params: [value: {type: i128*, dir: inout}]}
          copy: {symbol: memcpy, params: [block: void*]}
          make: {returns: void*, free: copy}
        """,
    )
    found = bindsmith.verify(api, lang="python")
    assert [u.name for u in found.unchecked if u.topic == "wrappers"] == [
        "make",
        "shift",
    ]
    assert "wrappers" not in found.tallies[-1].checked
    assert not bindsmith.verify(api, lang="python", strict=True).ok


def test_wrappers_of_the_c_library_itself(tmp_path):
    """A driver or a panic that used the heap would reach these callees."""
    api = write_api(
        tmp_path,
        """
        functions:
          malloc: {params: [size: usize], returns: void*, free: free}
          free: {params: [block: void*]}
          strdup:
            params: [text: {type: const char*, string: true}]
            returns: char*
            string: true
            free: free
          swab:
            params:
              - source: {type: const void*, byte_length: size}
              - into: {type: void*, byte_length: size, dir: out}
              - size: isize
        """,
    )
    found = bindsmith.verify(api, lang=LANGUAGES, strict=True)
    assert found.mismatches == ()
    assert [tally.checked["wrappers"] for tally in found.tallies[1:]] == [4, 4]


def test_an_error_may_use_the_heap_of_an_api_that_declares_free(tmp_path):
    """Rust's error keeps `line` on the heap, so dropping it reaches the callee `free`."""
    api = write_api(
        tmp_path,
        """
        errors:
          ParseError: {fails: nonzero}
        functions:
          free: {params: [block: void*]}
          parse:
            params:
              - line: {type: i32*, dir: out}
              - why: {type: char**, dir: out, string: true, free: free}
            returns: i32
            error: ParseError
        """,
    )
    found = bindsmith.verify(api, lang=LANGUAGES, strict=True)
    assert (found.mismatches, found.ok) == ((), True)
