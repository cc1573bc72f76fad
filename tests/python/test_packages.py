"""One package on top of another, and what is published."""

import ctypes
import gc
import sys
import zipfile
from email import message_from_bytes

import pytest

import bindsmith
from tests import toolchains
from tests.support import EVERYTHING, SHAPES

PRINTER = """
format: 1
constants: {E_JAMMED: {type: hresult, value: 0x80040777}}
structs:
  Page: {fields: [corner: Point, border: const Path*]}
interfaces:
  IPrinter:
    base: ICanvas
    iid: 11111111-2222-3333-4444-000000000003
    methods:
      - Print: {params: [page: const Page*, colour: Colour, to: IUnknown*], returns: hresult}
"""
PROGRAM = """import printer, shapes
def use(p: printer.IPrinter, canvas: shapes.ICanvas) -> shapes.Point:
    p.Print(printer.Page(corner=shapes.Point()), shapes.Colour(), canvas)
    return canvas.cast(printer.IPrinter).GetOrigin()
"""


@pytest.fixture(scope="module")
def both(workshop):
    return workshop.load(SHAPES, "shapes"), workshop.load(
        PRINTER, "printer", use=SHAPES
    )


def test_types_objects_and_errors_pass_between_packages(both):
    shapes, printer = both
    seen = []

    class Printer(printer.IPrinter):
        def GetOrigin(self):
            return shapes.Point(1, 2)

        def Print(self, page, colour, to):
            seen.append(
                (page.corner.y, page.border[0].count, colour.packed, to.as_raw())
            )
            raise shapes.ComError(printer.E_JAMMED)

    canvas = Printer().cast(shapes.ICanvas)
    view = canvas.cast(printer.IPrinter)
    page = printer.Page(view.GetOrigin(), shapes.Path(points=[shapes.Point()] * 3))
    gc.collect()
    with pytest.raises(printer.ComError, match="E_JAMMED"):
        view.Print(page, shapes.Colour(packed=7), canvas)
    assert seen == [(2, 3, 7, canvas.as_raw())]
    assert printer.IUnknown is shapes.IUnknown and not hasattr(printer, "Point")


def test_an_unrelated_package_takes_any_object(both, workshop):
    other = workshop.load(
        "format: 1\nfunctions: {labs: {params: [it: IUnknown*], returns: usize}}",
        "other",
    )
    canvas = type("Canvas", (both[0].ICanvas,), {})()
    assert other.labs(canvas) == canvas.as_raw()
    assert canvas.cast(other.IUnknown).as_raw() == canvas.as_raw()
    with pytest.raises(TypeError, match="expected IUnknown"):
        other.labs(ctypes.c_int())


def test_a_name_from_the_standard_library_gets_a_warning(tmp_path):
    result = bindsmith.generate(SHAPES, lang="python", name="zlib", out=tmp_path)
    assert ["also has a module `zlib`" in w.message for w in result.warnings] == [True]


@pytest.mark.slow
def test_they_are_typed_together(both, workshop, monkeypatch):
    root = workshop.roots["printer"]
    assert '["shapes>=1.2.0"]' in (root / "pyproject.toml").read_text()
    monkeypatch.setenv("MYPYPATH", str(workshop.roots["shapes"]))
    (root / "program.py").write_text(PROGRAM)
    assert workshop.mypy(root, "printer", "program.py") == []


@pytest.mark.slow
def test_a_wheel_has_the_metadata_the_types_and_the_shim(workshop):
    doc = 'Says "hi" from C:\\\\new <b>{{ x }}</b> ```'
    overlay = workshop.folder / "publish.yaml"
    overlay.write_text(
        f"format: 1\nlicense: MIT OR Apache-2.0\nversion: v2.1-beta3\ndoc: '{doc}'\n"
        "headers: own.h\nfunctions: {quick: {inline: true}}"
    )
    root = workshop.generate(EVERYTHING, "published", overlay=overlay)
    toolchains.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", "dist"], cwd=root
    )
    # There is no own.h, so the shim is not built.
    wheel = root / "dist/published-2.1b3-0_needs_a_compiler-py3-none-any.whl"
    with zipfile.ZipFile(wheel) as archive:
        names = {name.removeprefix("published/") for name in archive.namelist()}
        fields = message_from_bytes(archive.read("published-2.1b3.dist-info/METADATA"))
    assert {"py.typed", "__init__.pyi", "_runtime/hints.pyi", "_shim/shim.c"} <= names
    assert (fields["Summary"], fields["License-Expression"]) == (
        doc,
        "MIT OR Apache-2.0",
    )
    assert r"\<b>{{ x }}\</b> \`\`\`" in fields.get_payload()
    program = [sys.executable, "-c", "import published; print(published.Pair(1, 2))"]
    result = toolchains.run(program, env={"PYTHONPATH": str(wheel)})
    assert result.stdout == "Pair(x=1.0, y=2.0)\n"
