"""The keys for buffers and defaults: their misuse, overlays, C, `diff` and `verify`."""

import pytest

import bindsmith
from tests import toolchains
from tests.buffers.conftest import HEADER, HERE, OVERLAY
from tests.passes.test_idle_keys import warnings_of
from tests.support import errors_of, load_api, meaning, write_api


def function(params, more=""):
    return f"""functions:
  f: {{params: [{params}], {more}}}
  size: {{params: [n: u8], returns: i32}}
  release: {{params: [p: void*]}}"""


def struct(fields, section="structs"):
    return f"{section}: {{S: {{fields: [{fields}]}}}}"


ASKED = "b: {type: u8*, length: n, ask_twice: true}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (struct("a: {type: u8, default: 256}"), "256 is out of range for u8"),
        (struct("a: {type: u8, default: NOPE}"), "names no constant or enumerator"),
        (struct("a: {type: u8, bits: 2, default: 1}"), "a bit-field cannot"),
        (struct("a: {type: const char*, default: {address: 1}}"), "cannot be a number"),
        (
            struct("a: {type: u8, default: 1}, b: {type: u8, default: 0}", "unions"),
            "already has the default",
        ),
        (struct("p: {type: u8*, cursor: at}, at: u8"), "cannot have a cursor"),
        (struct("p: {type: u8*, length: n, cursor: x}, n: u8"), "names no field"),
        (struct("p: {type: u8*, length: n, cursor: n}, n: u8"), "cannot be a cursor"),
        ("unions: {U: {extensible: true, fields: [a: u8]}}", "cannot grow"),
        (function("b: {type: u8*, ask_twice: true}"), "nothing tells the callee"),
        (function(f"{ASKED}, n: u8"), "nothing gives the count"),
        (function(f"{ASKED.replace('u8*', 'const u8*')}, n: u8*"), "nothing comes out"),
        (function(f"{ASKED.replace('true', 'x')}, n: u8"), "names no parameter"),
        (function(f"{ASKED[:-1]}, incomplete: 1}}, n: u8*"), "is not an integer"),
        (function("b: {type: u8*, as_result: true}"), "how much room"),
        (function("", "returns: u8, length: 1"), "the return value is `u8`"),
        (function("", "returns: u8*, length: x"), "names no parameter or function"),
        (function("n: f32", "returns: u8*, length: n"), "cannot be a length"),
        (function("n: u16", "returns: u8*, length: size"), "cannot give the length"),
    ],
)
def test_misuse_is_refused_with_a_place_and_a_hint(tmp_path, text, message):
    (error,) = errors_of(write_api(tmp_path, text))
    assert message in error.message and error.hint and error.line


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (function("b: {type: u8, incomplete: 1}", "returns: i32"), "not asked for"),
        (function(f"{ASKED}, n: u8*, c: {{type: u8*, dir: inout}}"), "passed twice"),
        (function(f"{ASKED}, n: u8*", "returns: u8*, free: release"), "must be freed"),
        (
            function("n: {type: u8*, dir: inout}", "returns: u8*, length: n"),
            "comes out",
        ),
        (
            f"interfaces: {{I: {{methods: [m: {{params: [{ASKED}, n: u8*]}}]}}}}",
            "only a",
        ),
    ],
)
def test_a_key_without_an_effect_is_reported(tmp_path, text, reason):
    assert any(reason in w for w in map(str, warnings_of(write_api(tmp_path, text))))


def test_keys_follow_renames_and_survive_an_import(tmp_path):
    renames = tmp_path / "overlay.yaml"
    names = "KIND_JAR:Kind.KIND_JAR PARTIAL:Status.PARTIAL V:PANTRY_VERSION w:row_bytes"
    names += " a:Source.at c:list_kinds.count s:make_bytes.size"
    pairs = (pair.split(":") for pair in names.split())
    renames.write_text(
        OVERLAY.read_text()
        + "".join(f"  {path}: {{rename: new_{new}}}\n" for new, path in pairs)
    )
    imported = tmp_path / "pantry.yaml"
    bindsmith.import_api(HEADER, overlay=[renames], out=imported, strict=True)
    data = meaning(imported)
    assert data == meaning(HEADER, overlay=[renames])
    assert data["functions"]["row"]["byte_length"] == "new_w"
    assert data["functions"]["make_bytes"]["length"] == "new_s"
    assert data["structs"]["Jar"]["fields"][0]["kind"]["default"] == 7
    kept = load_api(imported, only=["row"]).items
    assert {item.name for item in kept} == {"row", "new_w"}


@pytest.mark.slow
@pytest.mark.parametrize("compiler", [toolchains.gcc, toolchains.clangxx])
def test_c_has_an_initialiser(tmp_path, compiler):
    bindsmith.generate(HEADER, overlay=[OVERLAY], lang=["c"], out=tmp_path, name="api")
    (tmp_path / "main.c").write_text(
        "#include <api.h>\nstatic Options options = Options_INIT;\n"
        "int main(void) { return !options_are_defaults(&options); }\n"
    )
    run = toolchains.run
    run([toolchains.gcc(), "-c", HERE / "pantry.c"], cwd=tmp_path)
    language = "c" if compiler is toolchains.gcc else "c++"
    options = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-Ic/include"]
    run([compiler(), *options, "pantry.o", "-x", language, "main.c"], cwd=tmp_path)
    run([tmp_path / "a.out"])


@pytest.mark.slow
@pytest.mark.parametrize("language", ["rust", "python"])
def test_verify_finds_just_the_buffers_that_are_described_wrongly(tmp_path, language):
    wrong = tmp_path / "overlay.yaml"
    wrong.write_text(
        OVERLAY.read_text()
        .replace(
            "numbers: {length: count, ask_twice: true}",
            "numbers: {byte_length: count, ask_twice: true}",
        )
        .replace("length: size, free: release", "length: size")
        .replace("byte_length: row_bytes", "length: row_bytes")
        .replace(
            "peek_text: {length: length", "peek_text: {length: length, free: release"
        )
    )
    bindsmith.generate(HEADER, overlay=[wrong], lang=language, out=tmp_path)
    found = bindsmith.verify(HEADER, overlay=[OVERLAY], lang=language, out=tmp_path)
    said = {mismatch.name: mismatch.message for mismatch in found.mismatches}
    assert said.keys() == {"list_numbers", "make_bytes", "row", "peek_text"}
    assert "never given to `release`" in said["make_bytes"]
    assert "has 20 bytes, not 10" in said["row"]
    assert found.tallies[-1].checked["wrappers"] > 20


def changes(folder, old, new):
    paths = write_api(folder, old, "old.yaml"), write_api(folder, new, "new.yaml")
    return bindsmith.diff(*paths).changes


def growing(use, added="", first="default: sizeof", extensible="true"):
    return f"""
    aliases: {{Ref: S*}}
    structs:
      S: {{extensible: {extensible}, fields: [size: {{type: u64, {first}}}, a: u8, {added}]}}
      {use if use.startswith("T") else ""}
    functions: {{f: {{params: [{"" if use.startswith("T") else use}]}}}}
    """


@pytest.mark.parametrize(
    ("use", "obstacle"),
    [
        ("s: {type: const S*, dir: in}", None),
        ("s: Ref", None),
        ("s: {type: Ref*, length: n}, n: u8", None),
        ("T: {fields: [s: S*]}", None),
        ("s: S", "`f` passes it by value"),
        ("s: {type: Ref, length: n}, n: u8", "`f` passes it in an array"),
        ("T: {fields: [s: S]}", "`T` holds it by value"),
        ('T: {fields: [s: "S[2]"]}', "`T` holds it in an array"),
        ("T: {fields: [s: {type: S*, length: n}, n: u8]}", "`T` holds it in an array"),
    ],
)
def test_an_extensible_struct_may_grow_behind_a_pointer(tmp_path, use, obstacle):
    (change,) = changes(tmp_path, growing(use), growing(use, "b: u64"))
    assert change.level == ("abi" if obstacle else "compatible")
    assert (obstacle or "gains `b` at its end") in change.message


@pytest.mark.parametrize(
    "options",
    [
        {"added": "b: u8"},
        {"added": "b: u64", "extensible": "false"},
        {"added": "b: u64", "first": ""},
    ],
)
def test_growth_that_the_callee_cannot_tell_is_a_break(tmp_path, options):
    use = "s: {type: S*, dir: out}"
    old, new = growing(use, **options | {"added": ""}), growing(use, **options)
    assert any(change.level != "compatible" for change in changes(tmp_path, old, new))


def test_diff_judges_each_key(tmp_path):
    returning = "n: u8", "returns: u8*, length: "
    cursor = "p: {type: u8*, length: n, cursor: %s}, n: u8, a: u8, b: u8"
    default = "a: {type: u8, default: %s}"
    plain = function("b: {type: u8*, length: n}, n: u8*")
    for old, new, level in [
        (struct(default % 1), struct(default % 2), "compatible"),
        (struct(default % 1), struct("a: u8"), "source"),
        (struct(cursor % "a"), struct(cursor % "b"), "abi"),
        (plain, function(f"{ASKED}, n: u8*"), "source"),
        (
            function("n: u8", "returns: u8*"),
            function(*returning).replace(": }", ": n}"),
            "source",
        ),
        (
            *(function(*returning).replace(": }", f": {n}}}") for n in ("n", "size")),
            "abi",
        ),
    ]:
        assert [change.level for change in changes(tmp_path, old, new)] == [level]


def test_diff_knows_what_rust_programs_use_of_a_twin(tmp_path):
    def api(more="", pointer="length: n", safe="inferred"):
        fields = (
            f"v: {{type: u8, default: 1}}, n: u64, p: {{type: u8*, {pointer}}}, {more}"
        )
        return f"""
        structs: {{S: {{extensible: true, fields: [{fields}]}}}}
        functions: {{f: {{params: [s: {{type: S*, dir: inout}}], safe: {safe}}}}}
        """

    def breaks(new):
        found = changes(tmp_path, api(), new)
        return [change.message for change in found if change.level != "compatible"]

    assert breaks(api("more: u64")) == []
    assert breaks(api("q: {type: u8*, length: 1, optional: true}")) == []
    for new in (
        api("q: {type: u8*, length: 1}"),
        api(pointer="length: n, optional: true"),
    ):
        assert breaks(new) == ["struct `S` gets another borrowing twin"]
    assert breaks(api(safe="false")) == [
        "function `f` loses its safe wrapper that takes twins"
    ]
