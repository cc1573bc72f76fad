"""What the checker, overlays, `diff` and `verify` make of closures."""

from pathlib import Path

import pytest

import bindsmith
from tests.diff.support import breaks
from tests.support import errors_of, load_api, meaning, write_api

EVENTS = Path(__file__).with_name("events.yaml")
GETTER = """
functions:
  context_of: {params: [n: i32], returns: void*}
  report: {params: [name: const char*, message: const char*]}
"""
BY_GETTER = "Step: {user_data: context_of}\n  Step.context: {user_data: false}"


def overlay(folder, edits, name="overlay.yaml"):
    return write_api(folder, f"{GETTER}edit:\n  {edits}\n", name)


@pytest.mark.parametrize(
    "edits, message, hint",
    [
        ("count_to.step: {user_data: contxt}", "names no parameter", "`context`"),
        ("count_to.step: {user_data: true}", "names no parameter", "void*"),
        ("count_to.step: {user_data: last}", "cannot carry user data", "void*"),
        ("count_to.context: {user_data: true}", "is not a callback", "user_data: con"),
        ("count_to.step: {scope: null}", "needs a `scope`", "call, once"),
        ("count_to.step: {scope: cal}", "names no parameter", "`call`"),
        ("count_to.step: {scope: last}", "neither a handle nor", "call, once"),
        ("start.run: {user_data: false}", "only a closure can", "add `user_data`"),
        ("subscribe.destroy: {type: Start}", "cannot be a destructor", "void*"),
        ("subscribe.first: {scope: call}", "share their user data", "same scope"),
        ("Start.context: {user_data: false}", "nothing says how", "`Start.context`"),
        ("Step.n: {user_data: true}", "cannot carry user data", "void*"),
        ("Step: {user_data: context_of}", "in two ways", "keep one"),
        ("Destroy: {user_data: true}", "does not apply", "name a function"),
        ("Destroy: {user_data: context_o}", "unknown function", "`context_of`"),
        (
            "Destroy: {user_data: context_of}",
            "not take the first argument",
            "same type",
        ),
        ("Step: {variadic: true}", "is variadic", "remove"),
        ("Step: {on_error: 0x100000000}", "out of range", "i32 holds"),
        ("Step: {on_error: STOPED}", "not a value of i32", ""),
        ("Named: {on_error: 1}", "returns nothing", "name a function"),
    ],
)
def test_misuse_is_refused_with_a_place(tmp_path, edits, message, hint):
    # Errors come in the order of their files' paths, which differ between machines.
    errors = errors_of(EVENTS, overlay=overlay(tmp_path, edits))
    first = next(error for error in errors if message in error.message)
    assert hint in first.hint
    assert first.line


@pytest.mark.parametrize(
    "edits, reason",
    [
        ("again.n: {threads: shared}", "it is not a closure"),
        ("mix.mixed: {user_data: false}", "no function takes it as a closure"),
    ],
)
def test_a_key_with_no_effect_is_reported(tmp_path, edits, reason):
    result = bindsmith.generate(
        EVENTS, overlay=overlay(tmp_path, edits), lang="c", out=tmp_path
    )
    assert any(reason in warning.message for warning in result.warnings)


def test_renames_and_selection_follow_the_names(tmp_path):
    edits = f"""{BY_GETTER}
  context_of: {{rename: data_of}}
  STOPPED: {{rename: HALTED}}
  hub_watch.hub: {{rename: owner}}
  hub_watch.context: {{rename: data}}"""
    api = load_api(EVENTS, overlay=overlay(tmp_path, edits), only=["hub_watch"])
    items = {item.name: item for item in api.items}
    watcher, step = items["hub_watch"].params[1], items["Step"]
    assert (watcher.scope, watcher.user_data) == ("owner", "data")
    assert (step.user_data, step.on_error, "data_of" in items) == ("data_of", -7, True)


def test_an_import_means_the_same(tmp_path):
    edits = overlay(tmp_path, f"{BY_GETTER}\n  Named: {{on_error: report}}")
    bindsmith.import_api(EVENTS, overlay=edits, out=tmp_path / "out.yaml")
    assert meaning(tmp_path / "out.yaml") == meaning(EVENTS, overlay=edits)


@pytest.mark.parametrize(
    "edits, expected",
    [
        ("Step: {on_error: 3}", []),
        ("count_to.step: {user_data: false}", [("wrapper-changed", "count_to")]),
        ("count_to.step: {threads: movable}", [("wrapper-changed", "count_to")]),
        ("count_to.step: {scope: forever}", [("ownership-changed", "count_to.step")]),
        (
            "hub_watch.watcher: {scope: forever}",
            [("ownership-changed", "hub_watch.watcher")],
        ),
        ("hub_watch.hub: {rename: owner}", [("parameter-renamed", "hub_watch.hub")]),
        ("mix.context: {rename: data}", [("parameter-renamed", "mix.context")]),
        ("Mixed.name: {string: false}", [("wrapper-changed", "mix")]),
    ],
)
def test_diff(tmp_path, edits, expected):
    old, new = tmp_path / "old.yaml", tmp_path / "new.yaml"
    bindsmith.import_api(EVENTS, out=old)
    bindsmith.import_api(EVENTS, overlay=overlay(tmp_path, edits), out=new)
    assert breaks(bindsmith.diff(old, new)) == expected


#: By the function that must be reported: an edit that is wrong, and words of the report.
MISDESCRIBED = {
    "mix": ("Mixed.numbers: {length: 1}", "`mixed` gets `numbers` as"),
    "start": ("start.run: {scope: forever}", "`run` is never freed"),
    "set_hook": ("set_hook.hook: {scope: call}", "`hook` "),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", ["rust", "python"])
def test_verify_calls_closures_and_finds_wrong_ones(tmp_path, language):
    edits = overlay(tmp_path, "\n  ".join(edit for edit, _ in MISDESCRIBED.values()))
    bindsmith.generate(EVENTS, overlay=edits, lang=language, out=tmp_path)
    found = bindsmith.verify(EVENTS, lang=language, out=tmp_path)
    messages = {each.name: each.message for each in found.mismatches}
    assert messages.keys() == MISDESCRIBED.keys()
    for name, (_, words) in MISDESCRIBED.items():
        assert words in messages[name]
    checked = found.tallies[-1].checked
    assert checked["wrappers"] + checked["macros"] == len(meaning(EVENTS)["functions"])


@pytest.mark.parametrize(
    "path",
    ["count_to.last", "count_to.step", "hub_watched.watcher", "part_watch.watcher"],
)
def test_replaces_is_reported_where_it_frees_nothing(tmp_path, path):
    edits = overlay(tmp_path, f"{path}: {{replaces: true}}")
    done = bindsmith.generate(EVENTS, overlay=edits, lang="c", out=tmp_path)
    assert [each for each in done.warnings if "`replaces`" in each.message]


def test_a_call_that_stops_replacing_breaks_built_programs(tmp_path):
    adding = tmp_path / "adding.yaml"
    adding.write_text(EVENTS.read_text().replace(", replaces: true", ""))
    rules = {change.rule for change in bindsmith.diff(EVENTS, adding).changes}
    assert rules == {"ownership-changed"}
    assert {c.level for c in bindsmith.diff(adding, EVENTS).changes} == {"compatible"}
