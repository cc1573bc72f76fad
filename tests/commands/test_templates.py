"""A user's folder of templates: the example in docs/templates.md, and mistakes."""

import json
import re
import shlex
import shutil
import tomllib

import pytest

import bindsmith
from bindsmith.backends import render
from bindsmith.backends.package import File
from tests.support import ROOT, SHAPES, cli, tree, write_api

CARGO = "rust/Cargo.toml.j2"
EXTENDS = f'{{% extends "{CARGO}" %}}\n'
MODULES = """
api: kit
modules:
  A:
    enums: {Side: {values: {LEFT: 0, RIGHT: 1}}}
    functions: {open: {doc: Opens.}}
  B:
    functions:
      open: void
      shut:
        - {targets: linux, doc: Here.}
        - {targets: windows, doc: There.}
"""


def write_all(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if type(text) is str else text)
    return folder


@pytest.fixture
def generate(tmp_path):
    """Adds these files to the folder of templates, and generates into `out`."""

    def generate(files, source=SHAPES, lang="rust", **options):
        options.setdefault("templates", write_all(tmp_path / "mine", files))
        return bindsmith.generate(source, lang=lang, out=tmp_path / "out", **options)

    return generate


def added(tmp_path):
    """The text of the files outside the languages' folders."""
    found = tree(tmp_path / "out").items()
    return {n: t.decode() for n, t in found if not n.startswith((".", "rust/", "c/"))}


def test_the_manuals_example(tmp_path, monkeypatch):
    page = (ROOT / "docs/templates.md").read_text()
    files = dict(re.findall(r"^`(.+)`:\n\n```\w+\n((?:.*\n)*?)```$", page, re.M))
    expected = files.pop("out/reference/shapes.md")
    shutil.copy(SHAPES, write_all(tmp_path, files | {"metadata/a": ""}) / "metadata")
    monkeypatch.chdir(tmp_path)
    result = cli(*shlex.split(re.search(r"`bindsmith (.+?)`", page)[1]))
    assert (result.exit_code, "warning" in result.stderr) == (0, False)
    assert added(tmp_path) == {"reference/shapes.md": expected}
    assert "the rust bindings of shapes" in (tmp_path / "out/rust/NOTICE").read_text()
    package = tomllib.loads((tmp_path / "out/rust/Cargo.toml").read_text())["package"]
    assert package["name"] == "shapes"
    assert package["metadata"]["team"] == {"owner": "graphics"}


@pytest.mark.parametrize(
    "wrapper",
    [
        '{% extends "NAME" %}{% block content %}{{ super() }}{% endblock %}',
        '{% extends "NAME" %}',
    ],
)
@pytest.mark.slow
def test_every_built_in_template_can_be_extended(tmp_path, wrapper):
    names = [p.relative_to(render.TEMPLATES) for p in render.TEMPLATES.rglob("*.j2")]
    files = {name: wrapper.replace("NAME", name.as_posix()) for name in names}
    options = {"lang": ("rust", "c", "python", "haskell")}
    source = ROOT / "tests/data/everything.yaml"
    bindsmith.generate(source, out=tmp_path / "plain", **options)
    mine = write_all(tmp_path / "mine", files)
    bindsmith.generate(source, out=tmp_path / "out", templates=mine, **options)
    assert tree(tmp_path / "out") == tree(tmp_path / "plain")


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ('<{% include "a.j2" %}>', "<A1(head)>"),
        (
            '{% extends "a.j2" %}{% block head %}{{ super() }}!{% endblock %}',
            "A1(head!)",
        ),
        (
            '{% extends "a.j2" %}{% block head %}own{% endblock %}'
            "{% block content %}[{{ super() }}]{% endblock %}",
            "[A1(own)]",
        ),
        ('{% import "a.j2" as original with context %}{{ original.m(2) }}', "A2"),
        (
            '{% extends "a.j2" %}{% macro m(x) %}<{{ super(x + 1) }}>{% endmacro %}',
            "<A2>(head)",
        ),
        # A part of the user's own may still include itself.
        ('{% include "count.j2" %}', "123"),
    ],
)
def test_an_override_reaches_the_original(tmp_path, monkeypatch, override, expected):
    original = (
        "{% macro m(x) %}A{{ x }}{% endmacro %}"
        "{{ m(n) }}({% block head %}head{% endblock %})"
    )
    count = (
        '{{ n }}{% if n < 3 %}{% set n = n + 1 %}{% include "count.j2" %}{% endif %}'
    )
    monkeypatch.setattr(
        render, "TEMPLATES", write_all(tmp_path / "b", {"a.j2": original})
    )
    mine = write_all(tmp_path / "mine", {"a.j2": override, "count.j2": count})
    assert render.Renderer(mine).render(File("", "a.j2", {"n": 1})) == expected


def test_a_template_and_its_parent_can_both_be_extended(tmp_path, monkeypatch):
    built_in = {
        "page.j2": '{% extends "base.j2" %}{% block body %}page{% endblock %}',
        "base.j2": "<{% block body %}{% endblock %}>",
    }
    monkeypatch.setattr(render, "TEMPLATES", write_all(tmp_path / "b", built_in))
    own = '{% extends "X" %}{% block content %}X({{ super() }}){% endblock %}'
    mine = write_all(tmp_path / "mine", {n: own.replace("X", n) for n in built_in})
    assert (
        render.Renderer(mine).render(File("", "page.j2")) == "page.j2(base.j2(<page>))"
    )


def test_importers_get_a_replaced_macro_and_the_others(tmp_path, monkeypatch):
    built_in = {
        "lib.j2": "{% macro a() %}a{% endmacro %}{% macro b() %}b{{ a() }}{% endmacro %}",
        "main.j2": '{% from "lib.j2" import a, b %}{{ a() }} {{ b() }}',
    }
    monkeypatch.setattr(render, "TEMPLATES", write_all(tmp_path / "b", built_in))
    own = '{% extends "lib.j2" %}{% macro a() %}{{ super() }}!{% endmacro %}'
    renderer = render.Renderer(write_all(tmp_path / "mine", {"lib.j2": own}))
    assert renderer.render(File("", "main.j2")) == "a! ba!"


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        (CARGO, EXTENDS + "\n\nlost", 4, "outside a block"),
        (CARGO, EXTENDS + "{% if true %}\n{{ 1 }}{% endif %}", 3, "outside a block"),
        (CARGO, EXTENDS + "{% block contnet %}{% endblock %}", 2, "mean `content`"),
        (CARGO, EXTENDS + "{% block content %}\n{{ no }}{% endblock %}", 3, "`no` is"),
        (CARGO, EXTENDS + "{% macro odd() %}{% endmacro %}", 2, "no macro `odd`"),
        (CARGO, EXTENDS + "{% block content %}{{ super }}{% endblock %}", 2, "super()"),
        ("extra-files/a.j2", "{{ api.title }}", 1, "it has api, version"),
        (CARGO, EXTENDS + "\n{% for %}", 3, "Expected an expression"),
        (CARGO, '\n{% include "rust/Crago.toml.j2" %}', 2, f"mean `{CARGO}`"),
        (CARGO, "\n{{ 1 | nofilter }}", 2, "nofilter"),
        (CARGO, "\n{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", 2, "without end"),
        (CARGO, b"\n\ncaf\xe9", 3, "not UTF-8"),
        ("extra-files/a.j2", "\n{{ itmes }}", 2, "mean `items`"),
        ("extra-files/a.j2", "\n{% if itmes %}{% endif %}", 2, "mean `items`"),
        (
            "extra-files/a.j2",
            "{% for one in items %}{{ onne }}{% endfor %}",
            1,
            "mean `one`",
        ),
        ("extra-files/a.j2", "{{ api.verison }}", 1, "mean `version`"),
        ("extra-files/{item}.j2", "{{ item.doc }}", 1, "`Colour` has no key `doc`"),
        ("extra-files/a.j2", '{% extends "extra-files/a.j2" %}', 1, "without end"),
        ("extra-files/{module}/logo.png", "", 0, "only a template"),
        ("extra-files/{modul}.j2", "", 0, "mean `{module}`"),
        ("extra-files/rust/Cargo.toml.j2", "", 0, "override its template"),
        ("extra-files/rust/cargo.toml", "", 0, "clashes with `Cargo.toml`"),
        ("extra-files/rust/src", "", 0, "clashes with `src/"),
        ("extra-files/rust/Cargo.toml/a", "", 0, "clashes with `Cargo.toml`"),
        ("extra-files/rust/.bindsmith-files.json", "", 0, "clashes"),
        ("extra-files/Python/a", "", 0, "clashes with `python`"),
    ],
)
def test_a_mistake_has_its_place(tmp_path, generate, name, text, line, words):
    with pytest.raises(bindsmith.BindsmithError) as caught:
        generate({name: text})
    (error,) = caught.value.diagnostics
    assert (error.file, error.line) == (str(tmp_path / "mine" / name), line)
    assert words in f"{error.message} {error.hint}"
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "meant"),
    [("rust/Cargo.toml", CARGO), ("rust/runtime/giud.rs", "rust/runtime/guid.rs")],
)
def test_a_plain_file_that_replaces_nothing_gets_a_warning(generate, name, meant):
    files = {name: "", "README.md": "Ours.", "c/alias.h.j2": f"{{# {name}.j2 #}}"}
    (warning,) = generate(files).warnings
    assert warning.file.endswith(name) and f"`{meant}`" in warning.hint


def test_a_misspelt_override_that_extends_itself_gets_a_warning(generate):
    name = "rust/Crago.toml.j2"
    (warning,) = generate({name: f'{{% extends "{name}" %}}'}).warnings
    assert CARGO in warning.hint


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("all", "{{ api.items | length }} {{ items | length }}", {"all": "5 5"}),
        ("empty", "", {"empty": ""}),
        (
            "{module}.md",
            "{{ module }}{{ items | length }}",
            {"A.md": "A2", "B.md": "B3"},
        ),
        (
            "{module}/{section}",
            "{{ items | length }}",
            {"A/enums": "1", "A/functions": "1", "B/functions": "3"},
        ),
        (
            "{item}",
            "{% if item.doc %}{{ module }}:{{ item.doc }}{% endif %}\n",
            {"open": "A:Opens.", "shut": "B:Here.B:There."},
        ),
        (
            "{item}",
            "{% for name in item.values %}{{ name }} {% endfor %}",
            {"Side": "LEFT RIGHT "},
        ),
    ],
)
def test_placeholders(tmp_path, generate, path, text, expected):
    generate({f"extra-files/{path}.j2": text}, write_api(tmp_path, MODULES))
    assert added(tmp_path) == expected


def test_names_that_differ_only_in_case(tmp_path, generate):
    source = write_api(tmp_path, "opaque: {Pen: {}}\nfunctions: {pen: void}")
    with pytest.raises(bindsmith.BindsmithError, match="ignore case"):
        generate({"extra-files/{item}.j2": "text"}, source)


def test_where_files_go(tmp_path, generate):
    logo = b"\x89PNG\r\n{{ \xff"
    files = {
        "extra-files/c/logo.png": logo,
        "extra-files/python/unwanted": "",
        "extra-files/a.txt.j2": b'\xef\xbb\xbf{% include "part.j2" %}\r\nb\r\n',
        "extra-files/a.txt.j2~": "",
        "extra-files/.DS_Store": "",
        "part.j2": "[{{ language }}]",
    }
    assert generate(files, lang="c").warnings == ()
    assert added(tmp_path) == {"a.txt": "[]b\n"}
    assert (tmp_path / "out/c/logo.png").read_bytes() == logo


@pytest.mark.parametrize("path", ["docs/a.md", "rust/a.md"])
def test_added_files_get_the_usual_care(tmp_path, generate, path):
    template, output = f"extra-files/{path}.j2", tmp_path / "out" / path
    generate({template: "one"})
    assert generate({}).written == generate({}, check=True).written == ()
    assert output in generate({template: "two"}, check=True).written
    assert output.read_text() == "one"
    generate({})
    assert output.read_text() == "two"

    output.write_text("edited")
    with pytest.raises(bindsmith.BindsmithError, match="was edited"):
        generate({})
    generate({}, force=True)
    output.unlink()
    assert generate({}).written == (output,)

    shutil.rmtree(tmp_path / "mine/extra-files")
    assert generate({}, check=True).removed == generate({}).removed == (output,)
    assert not output.exists()


def test_a_run_without_templates_leaves_common_files(tmp_path, generate):
    generate({"extra-files/a": "kept"})
    generate({}, lang="c", templates=None)
    assert added(tmp_path) == {"a": "kept"}


def test_jobs_may_share_added_files(tmp_path):
    write_all(tmp_path, {"mine/extra-files/a.j2": "{{ api.api }}"})
    job = {"input": str(SHAPES), "out": "out", "templates": "mine"}

    def run(**second):
        jobs = [job | {"lang": "c"}, job | {"lang": "rust"} | second]
        config = write_api(tmp_path, f"jobs: {json.dumps(jobs)}", "bindsmith.yaml")
        return bindsmith.generate(config=config)

    run()
    assert added(tmp_path) == {"a": "shapes"}
    with pytest.raises(bindsmith.BindsmithError, match="write this file differently"):
        run(name="other")
