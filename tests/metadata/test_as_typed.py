"""Files as people type them mean what they seem to, or the message names the cause."""

import json
from pathlib import Path

import pytest

import bindsmith
from bindsmith.commands.jobs import jobs_for
from tests.support import errors_of, load_api, meaning, write_api


def test_a_json_number_means_what_yamls_does(tmp_path):
    constants = {
        "A": {"type": "string", "value": 5},
        "B": {"type": "string", "value": True},
        "C": {"type": "void*", "value": 5},
        "D": {"type": "bool", "value": False},
    }
    (tmp_path / "a.json").write_text(json.dumps({"format": 1, "constants": constants}))
    assert [c.value for c in load_api(tmp_path / "a.json").items] == [
        *("5", "true", 5, False)
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [("no", None), ("Off", None), ("FALSE", None), ("yes", ""), ("OFF", "OFF")],
)
def test_deprecated_takes_any_truth_value(tmp_path, written, meant):
    path = write_api(tmp_path, f"opaque: {{A: {{deprecated: {written}}}}}")
    assert load_api(path).items[0].deprecated == meant


def test_a_key_with_no_value_is_not_a_cut_text(tmp_path):
    text = (
        "doc: é😀é\nopaque: {A, B: {doc: 'x', deprecated}, C: {doc: é, deprecated: }}"
    )
    assert list(meaning(write_api(tmp_path, text))["opaque"]) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("text", "at", "words"),
    [
        ("opaque: {A: {doc: Old, deprecated}}", "Old", "ends this text at the comma"),
        ("aliases: {A: {doc: a, type: u8*, const}}", "u8*", "value after `const`"),
        ("doc: *big* one", "* one", "text that starts with `*`"),
        ("doc: *big", "*big", "if it is a glob, quote it"),
        (r'include: "C:\dir\a.yaml"', r"\dir", "use single quotes"),
        ("doc: " + "a" * 100_000 + ": b", ": b", "text that holds `: `"),
        ("include: " + "x" * 300, "xxx", "there is no file"),
        ('include: ["a\\0"]', '"a', "is not a path"),
        ("include: [other.h]", "other.h", "give it as another input"),
        ("constants: {A: {type: longdouble, value: 1e-400}}", "1e-", "rounded"),
        (
            "constants: {A: {type: longdouble, value: 3.14159265358979323846}}",
            "3.14",
            "write 3.141592653589793",
        ),
        (
            "constants: {A: {type: longdouble, value: 0x1.00000000000008p0}}",
            "0x1",
            "write 1.0",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_the_cause_is_named(tmp_path, text, at, words):
    (tmp_path / "other.h").write_text("int f(void);")
    (error,) = errors_of(write_api(tmp_path, text))
    assert words in f"{error.message} {error.hint}"
    assert error.text[error.column - 1 :].startswith(at)


def test_a_long_double_that_a_double_holds(tmp_path):
    values = "[0x1.fffffffffffffp0, -0.0, 0.30000000000000004, 1000000000000000000000]"
    text = f"constants: {{A: {{type: 'longdouble[4]', value: {values}}}}}"
    (constant,) = load_api(write_api(tmp_path, text)).items
    assert constant.value == (2 - 2**-52, 0, 0.1 + 0.2, 1e21)


def test_what_cannot_be_read_is_no_crash(tmp_path):
    (tmp_path / "loop.yaml").symlink_to("loop.yaml")
    for name in ("loop.yaml", "x" * 300):
        assert "no such file" in errors_of(tmp_path / name)[0].message
    (tmp_path / "a.json").write_text(r'{"format": 1, "skipped": [{"\ud800": "x"}]}')
    assert "surrogate" in errors_of(tmp_path / "a.json")[0].message


def test_aliases_of_a_long_text_count_by_its_length(tmp_path):
    text = f"doc: &a {'x' * 1_000_000}\nheaders: [{'*a, ' * 101}]"
    assert "aliases stand for" in errors_of(write_api(tmp_path, text))[0].message


def test_a_top_level_key_is_blamed_on_the_file_that_gives_it(tmp_path):
    write_api(tmp_path, "\n\nlicense: not this", "sub/b.yaml")
    overlay = write_api(tmp_path, "api: 9x\nhaskell_prefix: low", "overlay.yaml")
    path = write_api(tmp_path, "api: a\ninclude: sub\\b.yaml")
    found = [(Path(e.file).name, e.line) for e in errors_of(path, overlay=overlay)]
    assert found == [("overlay.yaml", 2), ("overlay.yaml", 3), ("b.yaml", 2)]


def job(folder, keys):
    (one,) = jobs_for({}, write_api(folder, f"jobs:\n- {{{keys}}}", "bindsmith.yaml"))
    return one


def test_a_jobs_paths_are_the_same_on_every_system(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    read = job(tmp_path, r"input: my api\a.yaml, out: ~/gen")
    assert read.input == (tmp_path / "my api/a.yaml",)
    assert read.out == tmp_path / "home/gen"
    read = job(tmp_path, "input: a.h, clang_args: [-DT=long int, -DN=1 - 2, -Imy api]")
    assert read.clang_args == ("-DT=long int", "-DN=1 - 2", f"-I{tmp_path}/my api")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("input: []", "is empty"),
        ("input: a.h, out: ''", "is not a path"),
        ('input: "a\\0.h"', "is not a path"),
        ("input: a.h, clang_args: -Iinclude -DSTATIC", "is not one argument"),
        ("input: a.h, clang_args: [-I include]", "is not one argument"),
        ("input: a.h, clang_args: [--sysroot /x]", "is not one argument"),
    ],
)
def test_a_wrong_job(tmp_path, keys, words):
    with pytest.raises(bindsmith.BindsmithError) as caught:
        job(tmp_path, keys)
    (error,) = caught.value.diagnostics
    assert words in error.message and error.line == 3


@pytest.mark.parametrize("keys", ["only: gone", "target: arm", "lang: Rust"])
def test_a_fault_of_an_option_points_at_its_job(tmp_path, keys):
    write_api(tmp_path, "opaque: {A: }")
    text = f"jobs:\n- {{input: api.yaml, lang: c}}\n- {{input: api.yaml, {keys}}}"
    with pytest.raises(bindsmith.BindsmithError) as caught:
        bindsmith.generate(config=write_api(tmp_path, text, "bindsmith.yaml"))
    assert [error.line for error in caught.value.diagnostics] == [4]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.yaml", "format:\xa01\napi: a", "no-break space"),
        ("a.json", '{"format":\xa01}', "no-break space"),
        ("a.hat", "[functions]\na\xa0= 1", "no-break space"),
        ("a.yaml", "```yaml\nformat: 1\n```", "Markdown fence"),
        ("a.json", "```json\n{}\n```", "Markdown fence"),
        ("a.hat", "```toml\n```", "Markdown fence"),
        ("a.json", "\n", "is empty"),
    ],
)
def test_what_was_pasted(tmp_path, name, text, words):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert words in str(errors_of(tmp_path / name)[0])


def test_a_whole_number_with_a_point_is_a_size(tmp_path):
    text = "functions: {f: {params: [x: {type: f32*, shape: [2.0, 3]}]}}"
    assert load_api(write_api(tmp_path, text)).items[0].params[0].shape == (2, 3)


def test_a_long_double_with_many_digits_may_be_exact(tmp_path):
    text = f"constants: {{A: {{type: longdouble, value: {2**64}}}}}"
    assert load_api(write_api(tmp_path, text)).items[0].value == 2**64
