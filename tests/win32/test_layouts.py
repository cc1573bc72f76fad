"""Records against clang on MinGW's headers, which owe nothing to the metadata."""

import re
from pathlib import Path

import pytest
import yaml

import bindsmith
from bindsmith.model.items import Record
from bindsmith.model.targets import SELECTORS
from tests.support import load_api
from tests.toolchains import clang, run, winmd
from tests.win32.inputs import INPUTS, whole
from tests.win32.mingw import compare, compile_on_mingw

pytestmark = pytest.mark.slow

CAUSES = yaml.safe_load(Path(__file__).with_name("mingw-differences.yaml").read_text())


@pytest.mark.parametrize("kind", INPUTS)
def test_records_agree_on_all_three_architectures(kind, tmp_path):
    results = [
        compare(whole(kind), target, tmp_path) for target in SELECTORS["windows"]
    ]
    agreeing = set.intersection(*(same for same, _ in results))
    differing = {name: how for _, found in results for name, how in found.items()}
    traced = {n for c in CAUSES for n in (*c.get("records", ()), *c.get(kind, ()))}
    print(f"{kind}: {len(agreeing)} records agree and {len(differing)} differ")
    assert {name: differing[name] for name in differing.keys() - traced} == {}
    assert traced - differing.keys() == set()
    assert len(agreeing) >= 3500


@pytest.mark.parametrize("kind", INPUTS)
def test_rich_edit_formats_have_the_headers_layout_for_cpp(kind, tmp_path):
    api = load_api([INPUTS[kind]()], only=["CHARFORMAT2[AW]"])
    for target in SELECTORS["windows"]:
        agreeing, differing = compare(api, target, tmp_path, "-xc++")
        assert {"CHARFORMAT2A", "CHARFORMAT2W"} <= agreeing and not differing
    # C puts two fields into the padding at the end of the base.
    assert compare(api, target, tmp_path)[1] == {
        "CHARFORMAT2A": ["wWeight at 60, not 58", "sSpacing at 62, not 60"],
        "CHARFORMAT2W": ["wWeight at 92, not 90", "sSpacing at 94, not 92"],
    }


def test_bit_fields_of_a_winmd_hold_the_same_bits(tmp_path):
    """Each compiler's bytes for a record in which one bit-field is all ones."""
    names = ["DCB", "COMSTAT", "MENUBARINFO", "SHELLSTATEW", "SHELLFLAGSTATE"]
    names += ["CABINETSTATE", "DNS_HEADER"]
    records = [r for r in whole("winmd").items if type(r) is Record and r.name in names]
    bits = [
        (r.name, f.name)
        for r in records
        for f in r.fields
        if f.bits and not f.anonymous
    ]
    # MinGW has other names for some of the spare bits.
    bits = [(r, f) for r, f in bits if not re.search("Spare|Unused|RestFlags", f)]
    assert len(bits) > 80
    probes = "".join(f"const {r} probe_{r}_{f} = {{.{f} = -1}};\n" for r, f in bits)
    bindsmith.generate(winmd(), only=names, lang="c", out=tmp_path)
    (tmp_path / "ours.c").write_text(f'#include "c/include/win32.h"\n{probes}')
    flags = ["--target=x86_64-w64-mingw32", "-ffreestanding", "-w", "-c"]
    run([clang(), *flags, tmp_path / "ours.c", "-o", tmp_path / "ours.o"])
    theirs = compile_on_mingw(
        probes, "x86_64", tmp_path, "-c", "-o", tmp_path / "theirs.o"
    )
    assert theirs.returncode == 0, theirs.stderr
    assert _probes(tmp_path / "ours.o") == _probes(tmp_path / "theirs.o")


def _probes(path):
    """The bytes of each probe, without the zeros at its end."""
    data = path.with_suffix(".bin")
    run(["objcopy", "-O", "binary", "--only-section=.rdata", path, data])
    symbols = re.findall(r"(\w+) R (probe_\w+)", run(["nm", "-n", path]).stdout)
    starts = [int(address, 16) for address, _ in symbols]
    content = data.read_bytes()
    found = {
        name: content[start:end].rstrip(b"\0")
        for (_, name), start, end in zip(
            symbols, starts, [*starts[1:], None], strict=True
        )
    }
    assert found and all(found.values())
    return found


def test_an_array_that_win32json_makes_a_pointer_is_an_array():
    name = "ACTIVATION_CONTEXT_COMPATIBILITY_INFORMATION"
    (record,) = (item for item in whole("json").items if item.name == name)
    assert str(record.fields[-1].type) == "COMPATIBILITY_CONTEXT_ELEMENT[1]"
    assert record.fields[-1].array
