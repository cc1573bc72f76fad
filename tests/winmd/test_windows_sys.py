"""Windows.Win32.winmd against the crate that Microsoft generated from it."""

import codecs
import re
import struct
from uuid import UUID

import pytest

from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Constant, Enum, Function, Interface, Record
from bindsmith.model.targets import SELECTORS
from bindsmith.model.types import Named, Pointer, Primitive
from bindsmith.passes.layout import Layouts
from tests.toolchains import rust_check
from tests.win32.inputs import whole
from tests.winmd.windows_sys import facts, types_only

pytestmark = pytest.mark.slow

_RUST_NAMES = {
    "void": "c_void",
    "guid": "GUID",
    "hresult": "HRESULT",
    "char": "i8",
    "char16": "u16",
}
_TEXT = {
    "PSTR": "*i8",
    "PCSTR": "*i8",
    "PWSTR": "*u16",
    "PCWSTR": "*u16",
    "CHAR": "i8",
    "BOOLEAN": "bool",
}
each_target = pytest.mark.parametrize(
    "target", SELECTORS["windows"], ids=lambda t: t.arch
)


def ours(kind, target):
    items = whole("winmd").items
    return {
        (i.module, i.name): i for i in items if type(i) is kind and target in i.targets
    }


def value_of(source):
    """A constant's Rust expression as a value of the model."""
    if text := re.search(r'[sw] ?! ?\( ?"(.*)" ?\)', source):
        braceless = re.sub(r"\\u\{(\w+)\}", lambda m: f"\\U{m[1]:0>8}", text[1])
        return codecs.decode(
            braceless.encode("latin-1", "backslashreplace"), "unicode_escape"
        )
    if guid := re.search(r"from_u128\(0x(\w+)\)(, pid: (\d+))?", source):
        text = str(UUID(guid[1].replace("_", "")))
        return (text, int(guid[3])) if guid[2] else text
    if array := re.search(r"\[(.*)\]", source):
        return (tuple(map(int, array[1].split(","))),)
    if "null_mut" in source:
        return (0,)
    if source in ("true", "false"):
        return int(source == "true")
    number, suffix = re.match(r"(-?0x[0-9A-F]+|[-\d.e]+)_?([iuf])", source).groups()
    if suffix == "f" and source.endswith("f32"):
        return struct.unpack("f", struct.pack("f", float(number)))[0]
    return float(number) if suffix == "f" else int(number, 0)


def spelled(type_, index):
    """As windows-sys would, but for `const` and `mut`, which it takes from directions."""
    if isinstance(type_, Pointer):
        is_object = isinstance(index.item_behind(type_.target), Interface)
        return "*c_void" if is_object else f"*{spelled(type_.target, index)}"
    names = _RUST_NAMES if isinstance(type_, Primitive) else _TEXT
    return names.get(type_.name, type_.name)


def plain(rust):
    rust = re.sub(r"\* ?(const|mut) ?", "*", rust)
    return re.sub(r"\w+", lambda word: _TEXT.get(word[0], word[0]), rust)


def signature(routine, index):
    params = [spelled(param.type, index) for param in routine.params]
    returns = (
        "!" if getattr(routine, "noreturn", False) else spelled(routine.returns, index)
    )
    abi = "C" if routine.convention == "c" else routine.convention
    return (
        abi,
        params + ["..."] * routine.variadic,
        "()" if returns == "c_void" else returns,
    )


def test_constants():
    target, index = SELECTORS["x86_64-windows"][0], Index(whole("winmd").items)
    mine = {key: (c.type, c.value) for key, c in ours(Constant, target).items()}
    for (module, _), enum in ours(Enum, target).items():
        own = (member for member in enum.members if not member.scoped)
        mine |= {(module, m.name): (Named(enum.name, module), m.value) for m in own}
    theirs = facts("x86_64")["constants"]
    assert len(theirs) > 100_000
    assert theirs.keys() - mine.keys() == {
        ("System.Threading", "INIT_ONCE_STATIC_INIT")
    }
    layouts, wrong = Layouts(index), {}
    for key in theirs.keys() & mine.keys():
        (type_, value), (rust_type, source) = mine[key], theirs[key]
        expected = value_of(source)
        if source.endswith(" as _") and isinstance(value, int):
            bits = 8 * layouts.extent(type_, target).size
            value, expected = value % 2**bits, expected % 2**bits
        if (spelled(type_, index), value) != (plain(rust_type), expected):
            wrong[key] = (str(type_), value), theirs[key]
    assert wrong == {}


@each_target
def test_signatures(target):
    index, theirs = Index(whole("winmd").items), facts(target.arch)
    functions, callbacks = ours(Function, target), ours(Callback, target)
    assert len(theirs["functions"]) > 14_000 and len(theirs["callbacks"]) > 2_000
    wrong = {}
    for key, (library, symbol, abi, params, returns) in theirs["functions"].items():
        expected = library, symbol, abi, list(map(plain, params)), plain(returns)
        it = functions.get(key)
        found = it and (it.library.lower(), it.symbol or it.name, *signature(it, index))
        if found != expected:
            wrong[key] = found, expected
    for key, (abi, params, returns) in theirs["callbacks"].items():
        # The crate calls every callback `system`, even those that the file marks cdecl.
        abi = "C" if callbacks[key].convention == "c" else abi
        expected = abi, list(map(plain, params)), plain(returns)
        if signature(callbacks[key], index) != expected:
            wrong[key] = signature(callbacks[key], index), expected
    assert wrong == {}
    assert callbacks["Globalization", "UCharIteratorMove"].convention == "c"
    assert callbacks["UI.WindowsAndMessaging", "WNDPROC"].convention == "system"


@each_target
def test_sizes_and_alignments(target, tmp_path):
    layouts, records = Layouts(Index(whole("winmd").items)), ours(Record, target)
    shared = sorted(facts(target.arch)["records"].keys() & records.keys())
    assert len(shared) > 9_000
    checks = []
    for module, name in shared:
        layout = layouts.record(records[module, name], target)
        # The crate lacks the alignments that we correct. MinGW is the judge of those.
        if layout.align == 16:
            continue
        path = f"Win32::{module.replace('.', '::')}::{name}"
        checks.append(
            f'if size_of::<{path}>() != {layout.size} || align_of::<{path}>() != {layout.align} {{ panic!("{name}") }}'
        )
    assert len(shared) - len(checks) < 30
    groups = ("\n".join(checks[at : at + 20]) for at in range(0, len(checks), 20))
    source = tmp_path / "lib.rs"
    source.write_text(
        types_only() + "".join(f"const _: () = {{\n{g}\n}};\n" for g in groups)
    )
    rust_check(source, target.triple)
