"""metadata/wasm.yaml against wabt."""

import re
import struct

import pytest

from bindsmith.passes.machines import isas_of
from tests import toolchains
from tests.machines.toolkit import DESCRIPTIONS, LANGUAGES, Decoded, answers, python
from tests.support import load_api
from tests.toolchains import run

pytestmark = pytest.mark.slow

_LINE = re.compile(r"^ ([0-9a-f]{6}): ((?:[0-9a-f]{2} )+) *\| *(.*)$", re.MULTILINE)


def dumped(paths):
    """The bytes and the text of each instruction, as wasm-objdump has them."""
    found = []
    output = run([toolchains.wabt("wasm-objdump"), "-d", *paths]).stdout
    for _, data, text in _LINE.findall(output):
        if text:
            found.append([b"", re.sub(r" <.*?>", "", text).strip()])
        found[-1][0] += bytes.fromhex(data)
    return [(data, text) for data, text in found if not text.startswith("local[")]


def operands_in(text):
    """A mnemonic and its operands' values, from our text or from wasm-objdump's.

    They spell the same things differently. wasm-objdump gives `i32.const` no sign, gives
    an alignment as an exponent before the offset, and leaves no default out.
    """
    mnemonic, *words = re.sub(r"[()\[\]]|result|type|i32x4 (?=0x)", " ", text).split()
    if mnemonic in ("f32.const", "f64.const"):
        is_number = "nan" not in words[0]
        return mnemonic, (
            struct.pack("d", float.fromhex(words[0])) if is_number else words
        )
    if mnemonic in ("i32.const", "i64.const"):
        return mnemonic, int(words[0]) % 2 ** int(mnemonic[1:3])
    return mnemonic, [int(word, 0) if word[0].isdigit() else word for word in words]


def as_dumped(text):
    """Our text, with what it leaves out or orders differently."""
    mnemonic = text.split()[0]
    if re.search(r"\.(load|store)", mnemonic):
        sizes = re.findall(r"(\d+)(?:x(\d))?", mnemonic)[-1]
        natural = int(sizes[0]) * int(sizes[1] or 1) // 8
        given = dict(re.findall(r"(\w+)=(\d+)", text))
        exponent = int(given.get("align", natural)).bit_length() - 1
        lane = re.sub(r" \w+=\d+", "", text).removeprefix(mnemonic)
        return f"{mnemonic} {exponent} {given.get('offset', 0)}{lane}"
    if mnemonic == "call_indirect" and text.count(" ") == 2:
        return text.replace(" ", " 0 ", 1)
    if mnemonic.startswith("memory."):
        return text + " 0" * (1 + (mnemonic == "memory.copy"))
    return text


@pytest.fixture(scope="module")
def libc(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wasi-libc")
    toolchains.wasi_root()
    run(["ar", "x", "/usr/lib/wasm32-wasi/libc.a"], cwd=folder)
    return dumped(sorted(folder.glob("*.o")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_instruction_of_wasi_libc(libc, language):
    distinct = dict(libc)
    assert len(libc) > 100_000
    assert sum(data.endswith(b"\x80\x80\x00") for data in distinct) > 100
    # More bytes follow each, so that a decoder that reads too many is caught.
    found = answers(language, "wasm", [data + b"\x01" * 8 for data in distinct])
    wrong = [
        (data.hex(), text, ours)
        for (data, text), ours in zip(distinct.items(), found, strict=True)
        if not isinstance(ours, Decoded)
        or (ours.size, ours.encoded) != (len(data), data)
        or operands_in(as_dumped(ours.text)) != operands_in(text)
    ]
    assert wrong[:20] == []


def test_a_whole_body_and_a_patched_call(libc):
    wasm = python("wasm")
    code = b"".join(data for data, _ in libc[:20_000])
    assert b"".join(bytes(inst) for _, inst in wasm.decode_all(code)) == code
    call = wasm.decode(bytes.fromhex("108080808000"))
    call.function = 300
    assert bytes(call) == bytes.fromhex("10ac82808000")
    assert bytes(wasm.InstCall(300)) == bytes.fromhex("10ac02")


OPERANDS = {
    "block": ["", "(result f64)", "(type 1)"],
    "br_table": ["0", "0 1 0"],
    "call_indirect": ["(type 1)", "1 (type 0)"],
    "typed_select": ["(result externref)"],
    "ref.null": ["func", "extern"],
    "table.copy": ["0 1", "0 0"],
    "table.init": ["1 0", "0 1"],
    "i32.const": ["-2147483648", "2147483647", "64", "-65", "0xFFFF_FFFF"],
    "i64.const": ["-9223372036854775808", "9223372036854775807", "0x8000000000000000"],
    "f32.const": [
        "0.1",
        "-0",
        "1e-45",
        "-inf",
        "nan",
        "-nan:0x1",
        "1.00000017881393432",
    ],
    "f64.const": ["0.1", "5e-324", "0x1.fffffffffffffp+1023", "nan:0x4", "1e23"],
    "v128.const": [
        "i32x4 1 0xffffffff -3 4",
        "i8x16 255 " + " ".join(map(str, range(-7, 8))),
        "i16x8 -1 2 -32768 65535 5 6 7 8",
        "i64x2 -2 0xffffffffffffffff",
        "f32x4 0.1 -0 nan:0x1 -inf",
        "f64x2 1e23 -nan",
    ],
    "i8x16.shuffle": [" ".join(map(str, range(8, 24)))],
}


def every_instruction():
    (isa,) = isas_of(load_api(DESCRIPTIONS["wasm"]).items)
    for one in isa.table.encodings:
        names = [o.name for o in one.shape.operands if o.name != "memory"]
        usual = ["1"] if names and one.name != "memory.copy" else [""]
        if "offset" in names:
            usual = [
                f"{m} {'1' * ('lane' in names)}" for m in ("", "offset=300 align=1")
            ]
        if one.name in ("block", "loop", "if"):
            for operands in OPERANDS["block"]:
                yield from (f"{one.name} {operands}", "nop")
                yield from ("else", "nop") if one.name == "if" else ()
                yield "end"
        elif one.name not in ("else", "end"):
            yield from (f"{one.mnemonic} {x}" for x in OPERANDS.get(one.name, usual))


def wat2wasm(lines, folder):
    (folder / "all.wat").write_text(
        "(module (type (func)) (type (func (param i32) (result i32 i32)))"
        "(table 1 funcref) (table 1 funcref) (memory 1) (elem func) (elem func)"
        '(data "") (data "") (func\n' + "\n".join(lines) + "))"
    )
    wat = [folder / "all.wat", "--no-check", "-o", folder / "all.wasm"]
    run([toolchains.wabt("wat2wasm"), *wat])
    return (folder / "all.wasm").read_bytes()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_instruction_is_what_wat2wasm_makes_of_its_text(tmp_path, language):
    lines = list(every_instruction())
    codes = [python("wasm").assemble(line) for line in lines]
    assert len({type(python("wasm").decode(code)) for code in codes}) == 437
    module = wat2wasm(lines, tmp_path)
    assert b"".join(codes) in module
    found = answers(language, "wasm", codes)
    assert [one.encoded for one in found] == codes
    assert wat2wasm([one.text for one in found], tmp_path) == module
