"""What is public may grow, and never shrink. public.txt has a line for each promise."""

import inspect
import sys
from pathlib import Path
from typing import get_args, get_type_hints

import click
import pytest

import bindsmith
from bindsmith.cli import main
from bindsmith.commands.job import Job
from tests.support import ROOT
from tests.toolchains import run

PUBLIC = {name: getattr(bindsmith, name) for name in bindsmith.__all__}


def parameters(name, function):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        where = "" if each.kind is each.KEYWORD_ONLY else f"{position}: "
        default = "" if each.default is each.empty else f"={each.default!r}"
        if each.name != "self":
            yield f"{name}({where}{each.name}{default})"


def attributes(kind):
    return [name for name in vars(kind) if not name.startswith("_")]


def python_surface():
    for name, thing in PUBLIC.items():
        yield name
        if not isinstance(thing, type):
            yield from parameters(name, thing)
            continue
        for attribute in attributes(thing):
            yield f"{name}.{attribute}"
            if inspect.isfunction(method := getattr(thing, attribute)):
                yield from parameters(f"{name}.{attribute}", method)
    for attribute in vars(bindsmith.BindsmithError(())):
        yield f"BindsmithError.{attribute}"


def command_surface():
    for command in (main, *main.commands.values()):
        name = "$" if command is main else f"$ {command.name}"
        pieces = command.collect_usage_pieces(click.Context(command))[1:]
        # Choices are listed one by one, so that they can grow.
        yield from (f"{name} {n}: {p}" for n, p in enumerate(pieces) if "|" not in p)
        for param in command.params:
            flags = param.opts if isinstance(param, click.Option) else [param.name]
            for flag in flags:
                start = f"{name} {flag}"
                yield from (f"{start} {c}" for c in getattr(param.type, "choices", ()))
                if isinstance(param.default, str):
                    yield f"{start} is {param.default} by default"
                if isinstance(param, click.Option):
                    yield start if param.is_flag else f"{start} VALUE"
                    yield from [f"{start} repeats"] * param.multiple
                    yield from [f"{start} is required"] * param.required


def test_promises_are_kept():
    promised = set(Path(__file__).with_name("public.txt").read_text().splitlines())
    now = {*python_surface(), *command_surface()}
    assert sorted(promised - now) == [], "users rely on these: put them back"
    assert sorted(now - promised) == [], "add these to public.txt, if they are to last"


def test_whatever_users_are_handed_is_public():
    pending = []
    for thing in PUBLIC.values():
        if isinstance(thing, type):
            members = [getattr(thing, name) for name in attributes(thing)]
            members = [getattr(m, "fget", m) for m in (*members, thing.__init__)]
            hinted = [thing, *filter(inspect.isfunction, members)]
        else:
            hinted = [thing]
        pending += [hint for each in hinted for hint in get_type_hints(each).values()]
    ours = set()
    while pending:
        pending += get_args(hint := pending.pop())
        if isinstance(hint, type) and hint.__module__.startswith("bindsmith"):
            ours.add(hint)
    assert bindsmith.Tally in ours
    assert [kind for kind in ours if PUBLIC.get(kind.__name__) is not kind] == []


def test_all_of_it_is_in_the_manual():
    pages = (ROOT / f"docs/{name}.md" for name in ("commands", "diff", "verify"))
    manual = "".join(page.read_text() for page in pages)
    types = [kind for kind in PUBLIC.values() if isinstance(kind, type)]
    words = [*PUBLIC, *(name for kind in types for name in attributes(kind))]
    params = (p for command in main.commands.values() for p in command.params)
    words += [flag for p in params if isinstance(p, click.Option) for flag in p.opts]
    assert [w for w in words if not any(f"`{w}{end}" in manual for end in "`( ")] == []


@pytest.mark.parametrize("words", [["--help"], ["verify", "--help"]])
def test_help_imports_none_of_the_work(words):
    command = [sys.executable, "-X", "importtime", "-m", "bindsmith", *words]
    lines = run(command, env={"PYTHONPATH": str(ROOT / "codegen")}).stderr.splitlines()
    modules = [line.rpartition("|")[2].strip() for line in lines]
    parts = {name.split(".")[1] for name in modules if name.startswith("bindsmith.")}
    assert parts == {"cli"} and "msgspec" not in modules


def test_a_subpackage_never_hides_the_function_of_its_name():
    script = """if True:
        import bindsmith.diff.report, bindsmith.suggest.rules, bindsmith.verify.report
        from bindsmith import diff, suggest, verify
        print(diff.__module__, suggest.__module__, verify.__module__)
    """
    done = run([sys.executable, "-c", script], env={"PYTHONPATH": ROOT / "codegen"})
    names = ("diff", "suggest", "verify")
    assert done.stdout.split() == [f"bindsmith.commands.{name}" for name in names]


@pytest.mark.parametrize("name", ["generate", "verify", "import_api", "show", "diff"])
def test_each_option_of_a_job_reaches_it(name, monkeypatch):
    function, given = PUBLIC[name], {}

    def record(**options):
        given.update(options)
        raise InterruptedError

    monkeypatch.setitem(function.__globals__, "job_options", record)
    arguments = {each: each for each in inspect.signature(function).parameters}
    with pytest.raises(InterruptedError):
        function(**arguments)
    own = {"import_api": {"out"}, "show": {"name"}}.get(name, set())
    expected = (arguments.keys() & Job.__struct_fields__) - own
    assert given.pop("input", "inputs") == "inputs"
    assert given == {each: each for each in expected}
