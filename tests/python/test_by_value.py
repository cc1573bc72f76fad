"""Records by value, both ways, against gcc: right, or else reported."""

import ctypes

import pytest

#: C's declaration, ours, and the member that the callee adds its other arguments to.
RECORDS = {
    "Floats": ("union {float m[2]; double d;}", 'union: [m: "f32[2]", d: f64]', "m[1]"),
    "Mixed": ("union {float m; int i;}", "union: [m: f32, i: i32]", "m"),
    "Flat": (
        "struct {float f; char c; double m;}",
        "fields: [f: f32, c: char, m: f64]",
        "m",
    ),
    "Single": ("struct {float m;}", "fields: [m: f32]", "m"),
    "Long": (
        "struct {void *p; double d; int m;}",
        "fields: [p: void*, d: f64, m: i32]",
        "m",
    ),
    "Three": ("struct {float m[3];}", 'fields: [m: "f32[3]"]', "m[2]"),
    "Grid": ("struct {float m[2][2];}", 'fields: [m: "f32[2][2]"]', "m[1][1]"),
    "Bits": (
        "struct {unsigned a:3; int m:20; double d;}",
        "fields: [a: {type: u32, bits: 3}, m: {type: i32, bits: 20}, d: f64]",
        "m",
    ),
    "Split": (
        "struct {double d; float f; char m:7;}",
        "fields: [d: f64, f: f32, m: {type: char, bits: 7}]",
        "m",
    ),
    "Odd": ("struct {unsigned char m[3];}", 'fields: [m: "u8[3]"]', "m[2]"),
    "Large": ("union {long m[5]; char c;}", 'union: [m: "i64[5]", c: char]', "m[4]"),
    "Packed": (
        "struct __attribute__((packed)) {char c; double d[2]; int m;}",
        'packed: true, fields: [c: char, d: "f64[2]", m: i32]',
        "m",
    ),
    "Aligned": (
        "struct __attribute__((aligned(16))) {long m[3];}",
        'align: 16, fields: [m: "i64[3]"]',
        "m[2]",
    ),
}
CONVENTIONS = {"c": "", "microsoft": "__attribute__((ms_abi))"}
REFUSED = """
  tight: {params: [t: Tight]}
  gap: {params: [g: Gap]}
  thunked: {convention: microsoft, params: [x: f64, a: i32, b: i32, c: i32, d: i32, e: i32, s: Bits]}
  tail: {returns: Tail}
  huge: {returns: i128}
  wave: {params: [z: complex_f64]}
  lanes: {params: [v: "vector<f32, 4>"]}
  crowded: {params: [x: f64, a: i32, b: i32, c: i32, d: i32, e: i32, s: Bits]}
  quick: {convention: fastcall, symbol: same_gear, params: [g: Gear], returns: Gear}
  call_gear: {params: [f: TakesGear], returns: i32}
callbacks:
  TakesGear: {params: [g: Gear], returns: i32}
"""
REST = """
enums: {Gear: {values: {LOW: 1}}}
variables: {mine: {type: i32, thread_local: true}}
interfaces:
  IGap: {methods: [Before: {returns: i128}, After: {returns: i32}]}
"""
C_REST = """
int same_gear(int g) { return g; }
int call_gear(int (*f)(int)) { return f(1); }
static int after(void *self) { return 77; }
static void *vtable[] = {0, after};
void *gap = vtable;
"""


@pytest.fixture(scope="module")
def library(workshop):
    lines = [C_REST]
    for name, (declaration, _, member) in RECORDS.items():
        lines.append(f"typedef {declaration} {name};")
        for convention, attribute in CONVENTIONS.items():
            params = f"(int i, {name} r, double d, int j)"
            lines += [
                f"{attribute} {name} bump_{convention}_{name}{params}"
                f" {{ r.{member} += i + d + j; return r; }}",
                f"int pass_{convention}_{name}(int ({attribute} *f){params}, {name} *r)"
                " { return f(1, *r, 2, 4); }",
            ]
    (workshop.folder / "values.c").write_text("\n".join(lines))
    return workshop.compile(workshop.folder / "values.c")


@pytest.fixture(scope="module")
def api(workshop, library):
    structs = ["  Tight: {packed: true, fields: [c: char, i: i32]}"]
    structs.append("  Gap: {fields: [f: f32, g: {type: u8, bits: 5, anonymous: true}]}")
    structs.append('  Tail: {packed: true, fields: [a: u64, b: i32, z: "void*[0]"]}')
    unions, functions, callbacks = [], [], []
    for name, (_, description, _) in RECORDS.items():
        kind = unions if description.startswith("union") else structs
        kind.append(f"  {name}: {{{description.replace('union', 'fields')}}}")
        for convention in CONVENTIONS:
            suffix = f"{convention}_{name}"
            both = (
                f"convention: {convention}, params: [i: i32, r: {name}, d: f64, j: i32]"
            )
            functions += [
                f"  bump_{suffix}: {{{both}, returns: {name}}}",
                f"  pass_{suffix}: {{params: [f: On_{suffix}, r: {name}*], returns: i32}}",
            ]
            callbacks.append(f"  On_{suffix}: {{{both}, returns: i32}}")
    parts = ["format: 1", "api: values", "structs:", *structs, "unions:", *unions]
    parts += ["functions:", *functions, REFUSED, *callbacks, REST]
    return workshop.load("\n".join(parts), "values", library)


@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize("name", RECORDS)
def test_a_record_goes_and_comes_back(api, name, convention):
    record, member = getattr(api, name)(), RECORDS[name][2]
    exec(f"r.{member} = 30", {"r": record})
    result = getattr(api, f"bump_{convention}_{name}")(1, record, 2, 4)
    assert type(result) is type(record)
    assert eval(f"(r.{member}, s.{member})", {"r": record, "s": result}) == (30, 37)

    def receive(i, r, d, j):
        return int(i + eval(f"r.{member}") + d + j)

    callback = getattr(api, f"On_{convention}_{name}")(receive)
    assert getattr(api, f"pass_{convention}_{name}")(callback, record) == 37
    assert callback(1, record, 2, 4) == 37


def test_what_cannot_be_passed_is_reported(api, workshop):
    skipped = workshop.skipped["values"]
    bridged = ["tight", "thunked", "huge", "wave", "lanes", "crowded"]
    for name in ["tail", "gap", "mine", *bridged]:
        is_offered = workshop.is_compiled and name in bridged
        assert hasattr(api, name) == is_offered
        assert is_offered or skipped[name]
    reason = "on i686, ctypes has no fastcall convention"
    assert skipped.get("quick") == (None if workshop.is_compiled else reason)


def test_a_skipped_method_keeps_its_slot(api, workshop, library):
    gap = ctypes.addressof(ctypes.c_void_p.in_dll(ctypes.CDLL(library), "gap"))
    assert api.IGap.from_raw(gap).After() == 77
    assert "i128" in workshop.skipped["values"]["IGap.Before"]


def test_128_bit_members_are_numbers(workshop):
    fields = "[a: {type: i128, bits: 70}, b: {type: u128, bits: 3}, whole: i128]"
    api = workshop.load(f"format: 1\nstructs: {{Huge: {{fields: {fields}}}}}", "huge")
    huge = api.Huge(a=-(2**68), b=7, whole=-(2**100))
    assert (huge.a, huge.b, huge.whole.value) == (-(2**68), 7, -(2**100))


def test_enums_come_back_as_enums(api):
    assert repr(api.quick(1)) == "Gear.LOW"
    assert api.call_gear(api.TakesGear(lambda gear: len(gear.name))) == 3
