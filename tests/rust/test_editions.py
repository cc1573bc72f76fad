"""All that is generated builds under edition 2024, as a crate and as a module of one."""

import re
import tomllib

import jinja2
import pytest

import bindsmith
from bindsmith.backends.render import Renderer
from tests import toolchains
from tests.support import EVERYTHING, ROOT
from tests.toolchains import run

TEMPLATES, TESTS = ROOT / "templates", ROOT / "tests"
#: Each is an input, and then its overlays. A new template or runtime file needs one that uses it.
INPUTS = [
    [EVERYTHING],
    *(
        [ROOT / f"metadata/{name}.yaml"]
        for name in ("stack_machine", "tensor", "shapes")
    ),
    *([TESTS / f"rust/programs/{name}.yaml"] for name in ("calls", "hard", "modules")),
    *([TESTS / f"arrays/{name}.yaml"] for name in ("kernels", "corners")),
    [TESTS / "buffers/pantry.h", TESTS / "buffers/pantry.overlay.yaml"],
    [TESTS / "chains/orders.yaml"],
    [TESTS / "buffers/shelves.yaml"],
    [TESTS / "buffers/depot.yaml"],
    [TESTS / "closures/events.yaml"],
    [TESTS / "errors/vault.yaml"],
    [TESTS / "exports/depot.yaml"],
    [TESTS / "passes/programs/contracts.yaml"],
    [TESTS / "macros/shop.h", TESTS / "macros/shop.yaml"],
    [TESTS / "objects/forest.h", TESTS / "objects/forest.overlay.yaml"],
    [TESTS / "objects/pond.yaml"],
    [TESTS / "objects/store.yaml"],
    [TESTS / "tables/engines.yaml"],
    [TESTS / "instructions/programs/awkward.yaml"],
    [TESTS / "instructions/programs/tiny.yaml"],
    [TESTS / "machines/descriptions/oddball.yaml"],
    [TESTS / "rust/programs/editions.yaml"],
]
#: As examples/build-script has it.
INCLUDED = (
    "#[allow(unused_attributes)] #[path = {!r}] mod bindings; pub use bindings::*;"
)


def rust_templates():
    paths = (TEMPLATES / "rust").rglob("*.rs*")
    return {path.relative_to(TEMPLATES).as_posix(): path for path in paths}


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Each input's crate, and the templates that went into any."""
    used, crates = set(), {}
    render, load = Renderer.render, jinja2.Environment.get_template
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Renderer, "render", lambda r, f: used.add(f.template) or render(r, f)
        )
        patch.setattr(
            jinja2.Environment,
            "get_template",
            lambda env, name, *rest: used.add(name) or load(env, name, *rest),
        )
        for source, *overlay in INPUTS:
            out = tmp_path_factory.mktemp(source.stem)
            bindsmith.generate(
                source, overlay=overlay, lang="rust", name="api", out=out
            )
            crates[source] = out / "rust"
    return crates, used


@pytest.mark.slow
def test_the_inputs_use_every_template_and_runtime_file(generated):
    assert " ".join(sorted(rust_templates().keys() - generated[1])) == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [each[0] for each in INPUTS], ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def test_crates_build(generated, source):
    folder = generated[0][source]
    names = tomllib.loads((folder / "Cargo.toml").read_text()).get("features", ())
    every = [f'feature="{name}"' for name in names]
    linked = [cfg for cfg in every if not re.search("dynamic|export", cfg)]
    root = folder / "src/lib.rs"
    (including := folder / "including.rs").write_text(
        INCLUDED.format(str(root)).replace("'", '"')
    )
    rustc = [toolchains.rustc(), "--edition=2024", "--crate-type=lib", "-Dwarnings"]
    rustc += ["--emit=metadata", "--out-dir", folder]
    for file, cfgs in ((root, linked), (including, every)):
        run([*rustc, *(f"--cfg={cfg}" for cfg in cfgs), file])


@pytest.mark.slow
def test_the_build_script_and_code_for_windows_build(generated):
    folder = generated[0][TESTS / "rust/programs/editions.yaml"]
    manifest = (folder / "Cargo.toml").read_text()
    newer = manifest.replace('"2021"', '"2024"').replace('rust-version = "1.83"', "")
    (folder / "Cargo.toml").write_text(newer)
    clippy = [toolchains.cargo(), "--offline", "clippy", "--all-features"]
    run([*clippy, "--", "-Dwarnings"], cwd=folder)
    cfgs = ['feature="dynamic"', 'feature="implement"']
    for source in (
        EVERYTHING,
        TESTS / "closures/events.yaml",
        TESTS / "arrays/kernels.yaml",
    ):
        root = generated[0][source] / "src/lib.rs"
        done = toolchains.rust_check(root, "x86_64-pc-windows-msvc", cfgs, "2024")
        assert done.stderr == ""


def test_no_branch_for_another_system_has_what_the_edition_refuses():
    refused = re.compile(
        r'^\s*extern( "[^"]*")? \{|#\[(no_mangle|export_name|link_section)', re.M
    )
    texts = {name: path.read_text() for name, path in rust_templates().items()}
    assert [name for name, text in texts.items() if refused.search(text)] == []
