"""A second value for an option that takes one is never dropped in silence."""

import click
import pytest

import bindsmith
from bindsmith.cli import main
from tests.support import SHAPES, cli, meaning, tree, write_api

SINGLE = [
    (name, option.opts[0], getattr(option.type, "choices", "ab")[:2])
    for name, command in main.commands.items()
    for option in command.params
    if isinstance(option, click.Option) and not (option.multiple or option.is_flag)
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("command", "flag", "values"), SINGLE)
def test_on_the_command_line(tmp_path, command, flag, values):
    needed = ["--out", "a.yaml"] if command == "import" and flag != "--out" else []
    result = cli(command, SHAPES, *needed, flag, values[0], f"{flag}={values[1]}")
    assert (result.exit_code, tree(tmp_path)) == (2, {})
    assert f"`{flag}` takes one value" in result.stderr


def test_libraries_are_no_list_with_commas(tmp_path):
    result = cli("generate", SHAPES, "--library=ssl,crypto")
    assert (result.exit_code, tree(tmp_path)) == (2, {})
    assert "`--library` takes one value" in result.stderr


def test_the_same_value_twice_is_one():
    result = cli("import", SHAPES, "--out=a.yaml", "--library=a", "--library=a")
    assert (result.exit_code, meaning("a.yaml")["library"]) == (0, "a")


@pytest.mark.parametrize("name", ["generate", "verify", "import_api"])
def test_from_python(name):
    with pytest.raises(bindsmith.BindsmithError, match="`a` and `b`"):
        getattr(bindsmith, name)(SHAPES, out="a.yaml", library=["a", "b"])


@pytest.mark.parametrize(
    ("keys", "words"),
    [("library: [a, b]", "one value"), ("library: a, library: b", "is repeated")],
)
def test_in_a_job(tmp_path, keys, words):
    write_api(tmp_path, f"jobs: [{{input: {SHAPES}, {keys}}}]", "bindsmith.yaml")
    result = cli("generate")
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_the_hint_for_two_libraries_works(tmp_path):
    source = write_api(tmp_path, "functions: {SSL_new: {}, EVP_new: {}}")
    text = "library: ssl\nedit:\n  EVP_*: {library: crypto}"
    document = meaning(source, overlay=write_api(tmp_path, text, "overlay.yaml"))
    assert document["library"] == "ssl"
    assert document["functions"]["EVP_new"] == {"library": "crypto"}
