"""Which values a destructor can take."""

import pytest

import bindsmith
from bindsmith.backends.package import Package
from bindsmith.model.items import Function
from bindsmith.passes.calls.roles import Ownership
from bindsmith.passes.resolve import Resolved
from tests.passes.test_idle_keys import warnings_of
from tests.support import errors_of, load_api, write_api

TYPES = """
opaque: {Frame: , Packet: }
aliases: {FrameRef: Frame*}
structs:
  Base: {fields: [references: i32]}
  Derived: {fields: [base: Base, more: i32]}
handles:
  Object: void*
  Pen: {type: void*, usable_as: Object}
  Ink: void*
  Fd: i32
  Wide: u64
  Word: isize
"""


def describe(folder, given, release, header=""):
    functions = f"""functions:
  make: {{returns: "{given}", free: release}}
  release: {release}
"""
    return write_api(folder, header + TYPES + functions)


def taking(type_):
    return f'{{params: [it: "{type_}"]}}'


@pytest.mark.parametrize(
    ("given", "taken", "by_address"),
    [
        ("Frame*", "const Frame*", False),
        ("FrameRef", "void*", False),
        ("void*", "Frame*", False),
        ("Derived*", "Base*", False),
        ("char*", "u8*", False),
        ("char**", "char**", False),
        ("char**", "void**", False),
        ("Frame*", "usize", False),
        ("Pen", "Object", False),
        ("Pen", "void*", False),
        ("Fd", "i32", False),
        ("Word", "void*", False),
        ("Frame*", "Frame**", True),
        ("Frame*", "FrameRef*", True),
        ("Frame*", "void**", True),
        ("void*", "void**", True),
        ("char**", "char***", True),
        ("Pen", "Pen*", True),
        ("Fd", "Fd*", True),
        ("Fd", "i32*", True),
    ],
)
def test_it_takes_the_value_or_its_address(tmp_path, given, taken, by_address):
    package = Package(
        Resolved(load_api(describe(tmp_path, given, taking(taken)), strict=True))
    )
    make, release = package.of_kind(Function)
    assert package.model.plan_of(make).returned.ownership == Ownership(
        release, by_address
    )


@pytest.mark.parametrize(
    ("given", "release", "reason"),
    [
        *(
            (given, taking(taken), f"it takes `{taken}`")
            for given, taken in [
                ("Frame*", "Packet*"),
                ("Frame*", "Packet**"),
                ("Frame*", "Frame***"),
                ("Frame**", "Frame*"),
                ("Base*", "Derived*"),
                ("Frame*", "u32"),
                ("Frame*", "f64"),
                ("Base*", "Base"),
                ("Wide", "u32"),
                ("Fd", "void*"),
                ("Fd", "i64*"),
            ]
        ),
        ("Frame*", "{}", "it has no parameters"),
        ("Frame*", "{params: [it: Frame*, size: usize]}", "it has 2 parameters"),
        ("Frame*", "{params: [it: Frame*], variadic: true}", "it is variadic"),
    ],
)
def test_one_that_cannot_take_the_value_is_an_error(tmp_path, given, release, reason):
    (error,) = errors_of(describe(tmp_path, given, release))
    assert error.message == f"`release` cannot free `{given}`: {reason}"
    assert error.text[error.column - 1 :] == "release}"


@pytest.mark.parametrize(
    "user",
    [
        "handles: {File: {type: Packet*, free: release}}",
        "interfaces: {I: {methods: [Get: {returns: Packet*, free: release}]}}",
        "  get: {params: [p: {type: Packet**, dir: out, free: release}]}",
        "  get: {params: [p: {type: f32**, dir: out, size: 4, free: release}]}",
    ],
)
def test_wherever_it_is_named(tmp_path, user):
    text = (
        "opaque: {Frame: , Packet: }\nfunctions:\n  release: {params: [it: Frame*]}\n"
    )
    (error,) = errors_of(write_api(tmp_path, text + user))
    assert error.message.startswith("`release` cannot free") and error.line == 5


@pytest.mark.parametrize(("taken", "count"), [("Ink", 1), ("Ink*", 1), ("Object", 0)])
def test_an_unrelated_handle_of_the_same_kind_gets_a_warning(tmp_path, taken, count):
    warnings = warnings_of(describe(tmp_path, "Pen", taking(taken)))
    expected = ["`release` takes a different handle from `Pen`"] * count
    assert [warning.message for warning in warnings] == expected


def test_an_overlay_is_blamed_at_the_edit_that_names_it(tmp_path):
    header = tmp_path / "t.h"
    header.write_text("struct a *make(void); struct b; void drop(struct b *);")
    edits = "edit:\n  make: {free: drop}\n  mak*: {doc: Makes.}"
    (error,) = errors_of(header, overlay=write_api(tmp_path, edits, "o.yaml"))
    assert (error.message, error.line) == ("`drop` cannot free `a*`: it takes `b*`", 3)


def test_a_stored_import_opens_and_its_misfit_is_never_called(tmp_path):
    api = describe(tmp_path, "Frame*", taking("Packet*"), "origin: t.h")
    (warning,) = bindsmith.generate(api, lang="python", out=tmp_path).warnings
    assert "`release` cannot free `Frame*`" in warning.message
    package = Package(Resolved(load_api(api)))
    assert package.model.plan_of(package.of_kind(Function)[0]).destructors == []
