"""Headers for models that are built here: random records, and modules in cycles."""

import itertools
import re

import pytest

from bindsmith.backends import draft
from bindsmith.backends.package import Package
from bindsmith.backends.render import Renderer
from bindsmith.model.api import Api
from bindsmith.model.items import (
    Alias,
    Constant,
    Field,
    Function,
    Interface,
    Method,
    Record,
)
from bindsmith.model.targets import TARGETS, require_target
from bindsmith.model.types import PRIMITIVES, Named, Pointer
from bindsmith.passes.disputed import without_disputed_layouts
from bindsmith.passes.resolve import Resolved
from tests.c.compilers import COMPILERS, check_syntax, compile_with
from tests.layout.random_records import ENUMS, primitives_of, random_records

pytestmark = pytest.mark.slow

I32 = PRIMITIVES["i32"]


def write(items, folder, prepare=lambda model: model):
    items = tuple(sorted(items, key=lambda item: (item.module, item.name)))
    package = Package(prepare(Resolved(Api(name="api", items=items))))
    renderer = Renderer()
    for file in draft("c", package).whole().files:
        (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.path).write_text(renderer.render(file), encoding="utf-8")
    return package


def record(name, module, **fields):
    members = tuple(Field(name=key, type=type_) for key, type_ in fields.items())
    return Record(name=name, module=module, fields=members)


@pytest.mark.parametrize(
    "compiler", [name for name in COMPILERS if name.endswith("-c")]
)
def test_random_records_meet_their_assertions(compiler, tmp_path):
    write([*ENUMS, *random_records(1, 200, primitives_of(TARGETS[1]))], tmp_path)
    check_syntax(compiler, "#include <api.h>\n", tmp_path, tmp_path / "include")


@pytest.mark.parametrize(
    ("compiler", "system"), [("gcc", "linux"), ("mingw", "windows-gnu")]
)
def test_gcc_puts_the_bits_of_undisputed_records_in_their_place(
    compiler, system, tmp_path
):
    target = require_target(f"x86_64-{system}")
    records = random_records(2, 1500, primitives_of(target))
    records = [r for r in records if not any(_holds_record(f) for f in r.fields)]
    package = write([*ENUMS, *records], tmp_path, without_disputed_layouts)
    include = tmp_path / "include"
    errors = check_syntax(
        compiler, "#include <api.h>\n", tmp_path, include, check=False
    )
    refused = set(re.findall(r"assertion failed.* (R\d+)", errors.stderr))
    assert not refused or target.layout == "mingw"
    refused |= {
        skipped.name
        for skipped in package.api.skipped
        if re.search(rf"\b{target.name}(?![\w-])", skipped.reason)
    }
    assert len(refused) < len(records) / 3

    header = include / "api.h"
    header.write_text(re.sub(r"(?m)^BINDSMITH_ASSERT.*", "", header.read_text()))
    lines, wanted = ["#include <api.h>"], {}
    for item in records:
        offsets = package.layouts.record(item, target).bit_offsets
        for field, offset in zip(item.fields, offsets, strict=True):
            if field.bits and not field.anonymous and item.name not in refused:
                name = f"{item.name}_{field.name}"
                lines.append(f"{item.name} {name} = {{.{field.name} = 1}};")
                wanted[name] = offset
    (tmp_path / "bits.c").write_text("\n".join(lines) + "\n")
    text = compile_with(
        compiler, "-w", f"-I{include}", "-S", "-o-", tmp_path / "bits.c"
    )
    found = _set_bits(text.stdout)
    assert len(wanted) > 300
    assert {name: found[name] for name in wanted if found[name] != wanted[name]} == {}


def _holds_record(field):
    return str(field.type).startswith("R")


def _set_bits(assembly):
    """The one bit that is set in each object."""
    sizes = {"byte": 1, "value": 2, "word": 2, "long": 4, "quad": 8}
    found, name, at = {}, None, 0
    for label, kind, number in re.findall(
        r"(?m)^(\w+):|^\t\.(\w+)\s+(-?\d+)$", assembly
    ):
        if label:
            name, at = label, 0
        elif kind in ("zero", "space"):
            at += int(number)
        elif kind in sizes:
            if int(number):
                found[name] = 8 * at + abs(int(number)).bit_length() - 1
            at += sizes[kind]
    return found


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_modules_in_cycles_compile_in_any_order(compiler, tmp_path):
    get = Method(name="Get", returns=Named("Renamed"))
    items = [
        record("Inner", "A", x=I32, outer=Pointer(Named("Outer"))),
        record("Middle", "B", inner=Named("Inner"), own=Named("Twin", "B")),
        record("Outer", "A", middle=Named("Middle"), own=Named("Twin", "A")),
        record("Top", "B", outer=Named("Outer")),
        record("Twin", "A", x=PRIMITIVES["u8"]),
        record("Twin", "B", x=PRIMITIVES["f64"]),
        Alias(name="Renamed", module="A", type=Named("Top")),
        Interface(name="IBase", module="B", base=Named("IUnknown"), methods=(get,)),
        Interface(name="IMore", module="../C", base=Named("IBase")),
        Function(name="make", module="../C", returns=Named("Middle")),
        Constant(name="SAME", module="A", type=I32, value=1),
        Constant(name="SAME", module="B", type=I32, value=2),
    ]
    write(items, tmp_path)
    uses = {
        "A": "int a(Outer *o) { return o->middle.inner.x + SAME; }",
        "B": "int b(Top *t) { return t->outer.own.x + SAME_ + sizeof(Twin_); }",
        "_._C": "int c(IMore *m) { return IMore_Get(m).outer.own.x + make().inner.x; }",
    }
    for order in itertools.permutations(uses):
        text = "".join(f"#include <api/{name}.h>\n{uses[name]}\n" for name in order)
        check_syntax(compiler, text, tmp_path, tmp_path / "include")
    text = "\n".join(["#include <api.h>", *uses.values()])
    check_syntax(compiler, text, tmp_path, tmp_path / "include")


def test_a_long_chain_of_types(tmp_path):
    items = [Alias(name=f"T{n}", type=Named(f"T{n + 1}")) for n in range(10_000)]
    write(
        [*items, record("T10000", "", x=I32), record("Use", "", x=Named("T0"))],
        tmp_path,
    )
    check_syntax("gcc", "#include <api.h>\n", tmp_path, tmp_path / "include")
