"""The committed DirectML header: its facts, and its example on Microsoft's DLL."""

import itertools
import json
import uuid

import pytest

from tests.c.compilers import COMPILERS, PROGRAMS, check_syntax, compile_with
from tests.toolchains import ROOT, directml_dll, run, run_wine

pytestmark = pytest.mark.slow

INCLUDE = ROOT / "generated/directml/c/include"


@pytest.mark.parametrize("compiler", COMPILERS)
def test_compiles(compiler, tmp_path):
    check_syntax(compiler, "#include <directml.h>\n", tmp_path, INCLUDE)


def facts(expected):
    for name in expected["functions"]:
        yield f"sizeof(&{name}) == sizeof(void *)"
    for name, type_ in expected["enums"].items():
        yield f"_Generic(({name})0, {'uint32_t' if type_ == 'u32' else 'int32_t'}: 1)"
    for name, value in expected["constants"].items():
        yield f"(long long){name} == {value}LL"
    for name, fields in expected["fields"].items():
        offsets = [f"(long)offsetof({name}, {field})" for field in fields]
        yield f"{offsets[0]} == 0"
        for before, after in itertools.pairwise(offsets):
            yield f"{before} {'==' if name.endswith('_UNION') else '<'} {after}"
    for name, interface in expected["interfaces"].items():
        iid = "".join(f"\\x{byte:02x}" for byte in uuid.UUID(interface["iid"]).bytes_le)
        yield f'!memcmp(&IID_{name}, "{iid}", 16)'
        for method, slot in interface["slots"].items():
            yield f"offsetof({name}Vtbl, {method}) == {slot} * sizeof(void *)"
        yield f"sizeof({name}Vtbl) == {3 + len(interface['slots'])} * sizeof(void *)"


def test_expected_facts(tmp_path):
    expected = json.loads((ROOT / "tests/data/expected/directml.json").read_text())
    checks = "\n".join(f"CHECK({fact});" for fact in facts(expected))
    (tmp_path / "facts.c").write_text(
        '#include <directml.h>\n#include <string.h>\n#include "check.h"\n'
        f"int main(void) {{\n{checks}\nreturn FINISH();\n}}\n"
    )
    paths = (f"-I{INCLUDE}", f"-I{PROGRAMS}")
    compile_with("gcc", *paths, tmp_path / "facts.c", "-o", tmp_path / "facts")
    assert run([tmp_path / "facts"]).stdout == "0 failed\n"


def test_example_multiplies_matrices(tmp_path):
    dll, program = directml_dll(), tmp_path / "matmul.exe"
    source = ROOT / "examples/directml/c/matmul.c"
    compile_with(
        "mingw", "-O2", f"-I{INCLUDE}", source, "-xnone", dll, "-ld3d12", "-o", program
    )
    assert run_wine(program, dlls=[dll], gpu=True).splitlines() == ["58 64", "139 154"]

    a, b = [0.5, -2, 3, 40, 0, -6.25], [1, 9, -4, 2.5, 8, 3]
    product = [
        [sum(a[3 * row + k] * b[2 * k + column] for k in range(3)) for column in (0, 1)]
        for row in (0, 1)
    ]
    lines = run_wine(program, *a, *b, dlls=[dll], gpu=True).splitlines()
    assert [[float(word) for word in line.split()] for line in lines] == product
