import pytest

from bindsmith.passes.calls import roles
from bindsmith.passes.calls.failures import Infallible, LastError
from bindsmith.passes.resolve import Resolved
from tests.support import errors_of, load_api, write_api

COMMON = """
safe: inferred
handles:
  File: {type: void*, free: close, invalid: [0, -1]}
structs:
  Plain: {fields: [x: f32, "ys": "i32[2]"]}
  Deep: {fields: [plain: Plain, address: usize]}
  Open: {fields: [size: u32, rest: "u8[]"]}
callbacks: {Visit: {params: [x: i32]}}
interfaces:
  ICounted: {base: IUnknown}
  IBare: {}
functions:
  close: {params: [file: File]}
  release: {params: [memory: void*]}
  f: """


@pytest.fixture
def plan(tmp_path):
    def plan(text, name="f"):
        model = Resolved(load_api(write_api(tmp_path, COMMON + text)))
        (function,) = model.index.functions[name]
        call = model.plan_of(function)
        return call, model.safety.of_call(function, call)

    return plan


@pytest.mark.parametrize(
    ("params", "expected", "safe"),
    [
        ("a: Plain, b: f64", "value value", True),
        ("a: Deep", "value", False),
        ("a: File", "value", False),
        ("a: const Plain*", "value", False),
        ("a: {type: const Plain*, dir: in}", "reference", True),
        ("a: {type: const Plain*, optional: true}", "reference", False),
        ("a: {type: const Deep*, dir: in}", "reference", False),
        ("a: {type: Deep*, dir: out}", "result", True),
        ("a: {type: Open*, dir: out}", "value", False),
        ("a: {type: char*, dir: out}", "value", False),
        ("a: const char*", "value", False),
        ("a: {type: const wchar*, string: true}", "text", True),
        ("a: {type: char*, string: true}", "value", False),
        ("a: {type: void*, reserved: true}", "zero", True),
        ("a: ICounted*", "object", True),
        ("a: IBare*", "object", False),
        ("a: {type: ICounted**, dir: out}", "object_result", True),
        ("a: {type: const Plain*, dir: in, retained: true}", "retained", False),
        ("a: Visit", "function_pointer", False),
        ("a: const guid*, b: {type: void**, dir: out}", "iid request", True),
        ("a: {type: 'f32[4]', dir: in}", "slice", True),
        ("a: {type: const u8*, length: n}, n: usize", "slice length", True),
        ("a: {type: const void*, byte_length: n}, n: u32", "slice length", False),
        ("a: {type: const Plain*, byte_length: n}, n: u32", "value value", False),
        ("a: {type: u8*, length: n}, n: {type: u32*, dir: out}", "value result", False),
        ("a: {type: ICounted**, length: n, dir: in}, n: u32", "slice length", True),
        ("a: {type: ICounted**, length: n, dir: out}, n: u32", "slice length", False),
        (
            "n: u32, a: {type: const f32*, length: n}, b: {type: f32*, length: n}",
            "length slice slice",
            True,
        ),
        (
            "n: u32, a: {type: const f32*, length: n}, b: {type: Open*, length: n}",
            "value value value",
            False,
        ),
    ],
)
def test_roles_and_safety(plan, params, expected, safe):
    call, is_safe = plan(f"{{params: [{params}]}}")
    assert (" ".join(a.role for a in call.arguments), is_safe) == (expected, safe)


def test_the_metadata_can_overrule_the_types(plan):
    assert not plan("{params: [a: u64], safe: false}")[1]
    assert plan("{params: [a: usize], safe: true}")[1]


def test_a_length_that_changes_is_a_result(plan):
    call, _ = plan("{params: [a: {type: u16*, byte_length: n}, n: u32*], returns: i32}")
    buffer, length = call.arguments
    assert (buffer.mutable, buffer.in_bytes, buffer.length) == (True, True, 1)
    assert call.results == [length]


@pytest.mark.parametrize(
    ("keys", "free", "encoding"),
    [
        ("type: File*", "close", None),
        ("type: File*, borrowed: true", None, None),
        ("type: char16**, string: true", None, None),
        ("type: char16**, string: true, free: release", "release", "utf-16"),
        ("type: char**, string: true, borrowed: true", None, "utf-8"),
    ],
)
def test_who_owns_a_result(plan, keys, free, encoding):
    (result,) = plan(f"{{params: [a: {{{keys}, dir: out}}]}}")[0].results
    ownership = result.output.ownership
    assert (ownership and ownership.destructor.name) == free
    assert result.output.encoding == encoding


def test_a_destructor_consumes_its_handle(plan):
    assert type(plan("void", "close")[0].arguments[0]) is roles.Consumed
    assert type(plan("{params: [file: File]}")[0].arguments[0]) is roles.Value


@pytest.mark.parametrize(
    ("keys", "fails_with", "keeps_return"),
    [
        ("returns: File", (0, -1), True),
        ("returns: void*", (0,), True),
        ("returns: u32", (), True),
        ("returns: i32, status: true", (0,), False),
        ("returns: isize, fails_with: -1", (-1,), True),
    ],
)
def test_last_error(plan, keys, fails_with, keeps_return):
    call, _ = plan(f"{{{keys}, last_error: true}}")
    assert call.failure == (LastError(fails_with) if fails_with else Infallible())
    assert bool(call.returned) == keeps_return


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("returns: i32, string: true", "not text"),
        ("returns: i32, free: release", "cannot be freed"),
        ("returns: void*, free: relaese", "unknown function"),
        ("returns: i32, fails_with: -1", "needs `last_error: true`"),
        ("returns: u8, fails_with: 256, last_error: true", "out of range"),
        ("returns: Plain, status: true, last_error: true", "cannot report"),
    ],
)
def test_faults_in_a_return_value(tmp_path, keys, words):
    (error,) = errors_of(write_api(tmp_path, f"{COMMON}{{{keys}}}"))
    assert words in error.message
    assert error.line == 16
