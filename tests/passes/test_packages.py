import pytest

import bindsmith
from tests.c.compilers import check_syntax
from tests.support import SHAPES, errors_of, load_api, tree, write_api

PRINTER = """
api: printer
structs:
  Point: {fields: [x: f32, y: f32]}
  Page: {fields: [corner: Point, border: Path]}
interfaces:
  IPrinter: {base: ICanvas, methods: [Print: {params: [page: const Page*]}]}
"""


def test_types_come_from_the_other_package_with_what_they_need(tmp_path):
    api = load_api(write_api(tmp_path, PRINTER), use=SHAPES)
    foreign = {item.name for item in api.items if item.package == "shapes"}
    assert foreign == {"Point", "Path", "Fill", "DrawFlags", "ICanvas"}
    assert {item.name for item in api.items} - foreign == {"Page", "IPrinter"}
    assert [(use.name, use.version) for use in api.uses] == [("shapes", "1.2.0")]


def test_import_keeps_where_types_come_from(tmp_path):
    path = write_api(tmp_path, PRINTER)
    bindsmith.import_api(path, use=SHAPES, out=tmp_path / "whole.yaml")
    bindsmith.generate(path, use=SHAPES, out=tmp_path / "a")
    bindsmith.generate(tmp_path / "whole.yaml", out=tmp_path / "b")
    assert tree(tmp_path / "a") == tree(tmp_path / "b")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            PRINTER.replace("y: f32", "y: f64"),
            "`Point` differs from the type of that name in `shapes`",
        ),
        (PRINTER + "com: microsoft", "COM convention"),
        ("structs: {Alone: {fields: [x: u8]}}", "no type of `shapes` is used"),
        (PRINTER.replace("printer", "shapes"), "cannot be used"),
    ],
)
def test_faults(tmp_path, text, words):
    (error,) = errors_of(write_api(tmp_path, text), use=SHAPES)
    assert words in error.message


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_c_headers_share_their_types(tmp_path, compiler):
    bindsmith.generate(SHAPES, lang="c", out=tmp_path / "shapes")
    path = write_api(tmp_path, PRINTER)
    bindsmith.generate(path, use=SHAPES, lang="c", out=tmp_path / "printer")
    text = """#include <printer.h>
        #include <shapes.h>
        void place(Page *page, IPrinter *printer, ICanvas *canvas) {
            page->corner = ICanvas_GetOrigin(canvas);
            IPrinter_Draw(printer, &page->border, DRAW_CLIP);
        }"""
    includes = [tmp_path / name / "c/include" for name in ("shapes", "printer")]
    assert check_syntax(compiler, text, tmp_path, *includes).returncode == 0
