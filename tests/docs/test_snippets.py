"""The manual's snippets that no test of their own subject runs."""

import re
import shutil
import sys
from textwrap import dedent

import pytest

import bindsmith
from tests.support import ROOT, SHAPES
from tests.toolchains import cargo, gcc, ghc, run

pytestmark = pytest.mark.slow

C_FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Ic/include"]


def snippets(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.M | re.S)


def run_c(folder, text, *others):
    (folder / "main.c").write_text(text)
    run([gcc(), *C_FLAGS, *others, "main.c", "-omain"], cwd=folder)
    return run([folder / "main"]).stdout


@pytest.fixture
def with_metadata(tmp_path, monkeypatch):
    (tmp_path / "metadata").mkdir()
    shutil.copy(SHAPES, tmp_path / "metadata")
    monkeypatch.chdir(tmp_path)


def test_generating_from_python(with_metadata, tmp_path, capsys):
    (snippet,) = snippets("commands.md", "python")
    exec(snippet, {})
    assert (tmp_path / "build/shapes/c/include/shapes.h").exists()
    assert "transform" in capsys.readouterr().out


def test_verifying_from_python(with_metadata):
    gcc()
    (snippet,) = snippets("verify.md", "python")
    exec(snippet, names := {})
    assert {tally.language for tally in names["found"].tallies} >= {"c", "python"}


def test_c_calls_the_canvas_that_c_implements(tmp_path):
    calling, implementing = snippets("c.md", "c")
    include, statements = calling.split("\n", 1)
    program = f"""{include}
        #include <stdio.h>
        {implementing}
        static ICanvas *kept;
        HRESULT shapes_create_canvas(uint32_t width, ICanvas **canvas) {{
            ICanvas_AddRef(*canvas = kept);
            return ICanvas_Draw(kept, &(Path){{.count = width}}, DRAW_SMOOTH);
        }}
        int main(void) {{
            kept = new_canvas();
            {statements}
            printf("%g", ICanvas_GetOrigin(kept).x);
            printf(" %u", (unsigned)ICanvas_Release(kept));
        }}"""
    bindsmith.generate(SHAPES, lang="c", out=tmp_path)
    assert run_c(tmp_path, program, "-Wno-unused-variable") == "1 0"


def test_haskell(tmp_path):
    (tmp_path / "Main.hs").write_text(*snippets("haskell.md", "haskell"))
    source = ROOT / "generated/spirv/haskell/src"
    done = run([ghc(), f"-i{source}", "-e", "main", "Main.hs"], cwd=tmp_path)
    assert set(re.findall(r"\w+KHR", done.stdout)) == {
        "MatrixASignedComponentsKHR",
        "SaturatingAccumulationKHR",
    }


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grid")
    (folder / "grid.yaml").write_text(*snippets("operators.md", "yaml"))
    bindsmith.generate(folder / "grid.yaml", out=folder)
    return folder


def test_operators_in_c(grid):
    (snippet,) = snippets("operators.md", "c")
    program = f"""#include <grid_ops.h>
        #include <stdio.h>
        int main(void) {{
            uint8_t bytes[] = {{1, 255}};
            float scalar = 0.5f, out[2];
            size_t count = 2;
            {snippet}
            printf("%g %g %d", out[0], out[1], add->result == GRID_OPS_ELEMENT_F32);
        }}"""
    assert run_c(grid, program, "c/src/grid_ops_kernels.c") == "1.5 255.5 1"


def test_operators_in_rust(grid):
    """The snippet ends where the hook's body starts."""
    (snippet,) = snippets("operators.md", "rust")
    (grid / "user/src").mkdir(parents=True)
    (grid / "user/Cargo.toml").write_text(dedent("""
        [package]
        name = "user"
        edition = "2021"
        [dependencies]
        grid_ops = { path = "../rust" }"""))
    (grid / "user/src/main.rs").write_text(snippet + """{
            Ok(Grid(K::run(elements(&left), elements(&right))))
        }
        use grid_ops::{Kernel, Operand};
        struct Grid<T>(Vec<T>);
        type MyError = String;
        impl Grid<bool> {
            fn all(&self) -> bool { !self.0.contains(&false) }
        }
        fn elements<'a, T>(operand: &'a Operand<Grid<T>, T>) -> &'a [T] {
            match operand {
                Operand::Owned(grid) | &Operand::Borrowed(grid) => &grid.0,
                Operand::Scalar(value) => std::slice::from_ref(value),
            }
        }
        fn main() { print!("{:?}", (Grid(vec![1i32, 4]) / 2u8).0) }""")
    assert run([cargo(), "run", "-q"], cwd=grid / "user").stdout == "[0.5, 2.0]"


def test_operators_in_python(grid):
    (snippet,) = snippets("operators.md", "python")
    program = "\n".join(
        [
            "import typing, grid_ops, numpy",
            "T_co = typing.TypeVar('T_co', covariant=True)",
            snippet.replace("...", "{}").format(
                "return numpy.dtype('i4')", "return kernel"
            ),
            "print((Grid() + numpy.float32(1)).result)",
        ]
    )
    done = run([sys.executable, "-c", program], cwd=grid / "python")
    assert done.stdout == "float64\n"
