"""The commands and programs in the manual of 0.1.0 work today, or after the changelog's step."""

import re
import shlex

import pytest

from bindsmith.cli import main
from tests import toolchains
from tests.promises.release import Release, vouch_for
from tests.toolchains.data import spirv_grammars

pytestmark = pytest.mark.slow

#: A module with one entry point, `main`, in SPIR-V's words.
SHADER = [0x07230203, 0x10000, 0, 2, 0, 5 << 16 | 15, 5, 1, 0x6E69616D, 0]
SHADER = b"".join(word.to_bytes(4, "little") for word in SHADER)
#: The edits whose report the manual shows.
SHAPES_1_3 = [
    ('"1.2.0"', '"1.3.0"'),
    ("y: f32", "y: f64"),
    ("- closed:", "- is_closed:"),
    ("FILL_HATCHED: 2", "FILL_HATCHED: 2, FILL_DOTTED: 3"),
]
CC = "cc -std=c11 -Werror=implicit -Werror=incompatible-pointer-types"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """With packages under `out/`, and a library made of the C page's canvas."""
    release = Release(tmp_path_factory.mktemp("release"))
    root = release.root
    vouch_for(root / "metadata/shapes.yaml")
    (root / "grid.yaml").write_text(*release.snippets("operators", "yaml"))
    release.shell("""
        bindsmith generate metadata/shapes.yaml --out out/shapes
        bindsmith generate grid.yaml --out out/grid_ops
        bindsmith generate metadata/directml.yaml --out out/directml --lang python
        bindsmith generate metadata/spirv.yaml --out out/spirv --lang c,python,haskell
    """)
    (root / "canvas.c").write_text(release.snippets("c", "c")[1] + """
        HRESULT shapes_create_canvas(uint32_t width, ICanvas **canvas) {
            *canvas = new_canvas();
            return 0;
        }""")
    release.shell(f"{CC} -shared -fPIC -Iout/shapes/c/include canvas.c -o libshapes.so")
    return release


def run_program(release, name, text, script):
    (release.root / name).parent.mkdir(parents=True, exist_ok=True)
    (release.root / name).write_text(text)
    packages = ":".join(map(str, release.root.glob("out/*/python")))
    paths = "export LIBRARY_PATH=$PWD LD_LIBRARY_PATH=$PWD"
    return release.shell(f"{paths} PYTHONPATH=$PYTHONPATH:{packages}\n{script}")


def python(release, text):
    return run_program(release, "main.py", text, "python main.py")


def c(release, package, text, sources=""):
    build = f"{CC} -Iout/{package}/c/include main.c {sources} -L. -lshapes -o main"
    return run_program(release, "main.c", text, f"{build}; ./main")


def rust(release, text, dependencies):
    (release.root / "app").mkdir(exist_ok=True)
    manifest = f'[package]\nname = "app"\nedition = "2021"\n{dependencies}'
    (release.root / "app/Cargo.toml").write_text(manifest)
    return run_program(release, "app/src/main.rs", text, "cd app; cargo run -q")


def test_the_tutorial(tmp_path):
    """A block under a file's name is that file. In a console, `...` is any output."""
    release, script, expected = Release(tmp_path), [], ""
    for name, language, text in release.blocks("docs/tutorial.md"):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        for line in text.splitlines() if language == "console" else ():
            if line.startswith("$ "):
                script.append(line[2:])
            else:
                expected += "(?:.*\n)+?" if line == "..." else re.escape(line) + "\n"
    vouch_for(tmp_path / "overlay.yaml")
    output = release.shell("\n".join(script))
    assert re.fullmatch(expected, output), output


def commands(release):
    """Each whole `bindsmith` command. A synopsis has brackets or a word in capitals."""
    for page in [release.root / "README.md", *sorted(release.root.glob("docs/*.md"))]:
        text = page.read_text("utf-8").replace("\\\n", "")
        for line in re.findall(r"^ *(?:\$ )?(bindsmith [^|>#\n]*)", text, re.M):
            if not re.search(r"\[|\b(INPUT|OLD|DIR|FILE)\b", line):
                yield line.strip()


def test_every_command_parses(release):
    lines = list(commands(release))
    assert len(lines) > 20
    for line in lines:
        _, name, *arguments = shlex.split(line)
        assert main.commands[name].make_context(name, arguments)


@pytest.mark.parametrize(
    ("inputs", "count"),
    [
        ("metadata/|tests/", 7),
        ("/usr/include/", 3),
        ("spirv.core", 1),
        (r"Windows\.W", 3),
    ],
)
def test_commands_run(tmp_path, inputs, count):
    release = Release(tmp_path)
    toolchains.clang()
    toolchains.apt("zlib1g-dev", "directx-headers-dev")
    files = [toolchains.winmd(name) for name in ("Windows.Win32", "Windows.Wdk")]
    for path in (*files, *spirv_grammars().glob("*.grammar.json")):
        (tmp_path / path.name).symlink_to(path)
    pattern = re.compile(rf"bindsmith \w+ ({inputs})")
    lines = [line for line in commands(release) if pattern.match(line)]
    assert len(lines) == count
    for line in lines:
        assert release.shell(f"{line}\nrm -rf build generated out"), line


def test_importing_from_win32json(tmp_path):
    """The page's other command generates all of Win32, which takes too long."""
    release = Release(tmp_path)
    (tmp_path / "win32json").symlink_to(toolchains.win32json().parent)
    (line,) = (line for line in commands(release) if "import win32json" in line)
    assert "ID3D12Device" in release.shell(
        f"{line}; bindsmith show d3d12.yaml ID3D12Fence"
    )


def test_diff_against_a_tag(tmp_path):
    release = Release(tmp_path)
    command, *shown = release.snippets("diff", "console")[0].splitlines()
    release.shell("""
        git init -q; git add metadata
        git -c user.name=test -c user.email=test@example.invalid commit -qm released
        git tag v1.2
    """)
    text = (path := tmp_path / "metadata/shapes.yaml").read_text()
    for old, new in SHAPES_1_3:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text)
    output = release.shell(f"{command[2:]} || echo $?")
    expected = re.escape("\n".join([*shown, "1\n"])).replace(re.escape("..."), ".*")
    assert re.fullmatch(expected, output), output


def test_compiling_kernels_for_cuda(tmp_path):
    release = Release(tmp_path)
    command = release.snippets("operators", "sh")[1]
    release.shell("bindsmith generate metadata/tensor.yaml --lang c")
    release.shell(command.replace("clang-19", str(toolchains.clang())))
    assert ".entry" in (tmp_path / "tensor_ops.ptx").read_text()


def test_bindsmith_from_python(release):
    (generating,) = release.snippets("commands", "python")
    assert "Path: record" in python(release, generating)
    assert (release.root / "build/shapes/c/include/shapes.h").exists()
    (verifying,) = release.snippets("verify", "python")
    assert python(release, f"{verifying}print(len(found.tallies) > 1)").endswith(
        "True\n"
    )


def test_the_plug_in(release):
    files = {name: text for name, _, text in release.blocks("docs/extending.md")}
    for name, text in files.items():
        (release.root / name).parent.mkdir(exist_ok=True)
        (release.root / name).write_text(text)
    output = release.shell("""
        pip install ./tiny
        echo 'ANSWER = 0x2A' > some.defs
        bindsmith generate metadata/shapes.yaml some.defs --lang shell --out tiny/out
        . tiny/out/shell/shapes.sh
        echo $SHAPES_MAX_POINTS $SIZE_OF_Path $ANSWER
    """)
    assert output.endswith("\n4096 48 42\n")


def test_python(release):
    """Each snippet ends in assertions. The last one's canvas stands in for the library."""
    calling, tagging, implementing = release.snippets("python", "python")
    factory = (
        "shapes.shapes_create_canvas = lambda width: Counter().cast(shapes.ICanvas)\n"
    )
    program = tagging + implementing + factory + calling + "print(path.count)"
    assert python(release, program) == "2\n"


def test_c(release):
    include, statements = release.snippets("c", "c")[0].split("\n", 1)
    statements = statements.replace(
        "ICanvas_Release", 'printf("%g", origin.x); ICanvas_Release'
    )
    program = f"{include}\n#include <stdio.h>\nint main(void) {{ {statements} }}"
    assert c(release, "shapes", program) == "0"


def test_rust(release):
    (dependencies,) = release.snippets("rust", "toml")
    dependencies = dependencies.replace("DIR", "../out/shapes")
    calling, implementing, loading = release.snippets("rust", "rust")
    start = 'fn main() { print!("{:?} {}", paths(), blank().GetOrigin().y) }'
    assert rust(release, calling + implementing + start, dependencies) == "Ok(0) 1"
    dynamic = dependencies.replace('"implement"', '"dynamic"')
    start = 'fn main() { print!("{}", is_usable()) }'
    assert rust(release, loading + start, dynamic) == "true"


def test_haskell(release):
    (snippet,) = release.snippets("haskell", "haskell")
    script = f"{toolchains.ghc()} -iout/spirv/haskell/src -e main Main.hs"
    output = run_program(release, "Main.hs", snippet, script)
    assert re.findall(r"\w+KHR", output) == re.findall(r"\w+KHR", snippet)


def test_instruction_sets(release):
    """The Rust snippet runs in test_examples.py, which already builds the large crate."""

    def page(language):
        return "".join(release.snippets("instruction-sets", language))

    numbers = ", ".join(map(str, SHADER))
    assert python(release, f"{page('python')}survey({SHADER})") == "GLCompute main\n"
    start = f"uint8_t m[] = {{{numbers}}}; int main(void) {{ survey(m, sizeof m); }}"
    assert c(release, "spirv", page("c") + start) == "main\n"


def test_operators(release):
    """The snippets leave the bodies of their hooks to the reader."""

    def page(language):
        return "".join(release.snippets("operators", language))

    program = f"""#include <grid_ops.h>
        #include <stdio.h>
        int main(void) {{
            uint8_t bytes[] = {{1, 255}};
            float scalar = 0.5f, out[2];
            size_t count = 2;
            {page("c")}
            printf("%g %g", out[0], out[1]);
        }}"""
    kernels = "out/grid_ops/c/src/grid_ops_kernels.c"
    assert c(release, "grid_ops", program, kernels) == "1.5 255.5"

    hooks = page("python").replace("...", "{}")
    program = [
        "import typing, grid_ops, numpy",
        "T_co = typing.TypeVar('T_co', covariant=True)",
        hooks.format("return numpy.dtype('i4')", "return kernel"),
        "print((Grid() + numpy.float32(1)).result)",
    ]
    assert python(release, "\n".join(program)) == "float64\n"

    program = page("rust") + """{ Ok(Grid(K::run(elements(&left), elements(&right)))) }
        use grid_ops::{Kernel, Operand};
        struct Grid<T>(Vec<T>);
        type MyError = String;
        impl Grid<bool> { fn all(&self) -> bool { !self.0.contains(&false) } }
        fn elements<'a, T>(operand: &'a Operand<Grid<T>, T>) -> &'a [T] {
            match operand {
                Operand::Owned(grid) | &Operand::Borrowed(grid) => &grid.0,
                Operand::Scalar(value) => std::slice::from_ref(value),
            }
        }
        fn main() { print!("{:?}", (Grid(vec![1i32, 4]) / 2u8).0) }"""
    dependencies = '[dependencies]\ngrid_ops = { path = "../out/grid_ops/rust" }'
    assert rust(release, program, dependencies) == "[0.5, 2.0]"
