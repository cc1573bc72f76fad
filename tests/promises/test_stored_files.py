"""What users stored with 0.1.0 opens whole. The release itself says what each file means."""

import json
import shutil

import pytest

import bindsmith
from tests.promises.release import Release
from tests.support import cli, tree
from tests.toolchains import apt, winmd

pytestmark = pytest.mark.slow

IMPORT_EACH = """
import json, sys, bindsmith
assert "0.1.0" in bindsmith.__file__
for job in json.loads(sys.argv[1]):
    bindsmith.import_api(**job)
"""
HEADERS = {
    "zlib": "/usr/include/zlib.h",
    "sqlite": "/usr/include/sqlite3.h",
    "vulkan": "/usr/include/vulkan/vulkan_core.h",
}


@pytest.fixture
def release(tmp_path, monkeypatch):
    release = Release(tmp_path / "0.1.0")
    monkeypatch.chdir(release.root)
    return release


def targets_of(definition):
    return definition.get("targets", []) if type(definition) is dict else []


def losses(old, new, path=""):
    """Each place where `new` lacks what `old` says. A key that only `new` has is no loss."""
    if type(old) is str and new == {"markdown": old}:
        return
    if type(old) is type(new) is dict:
        for key, value in old.items():
            yield from losses(value, new.get(key), f"{path}/{key}")
    elif type(old) is type(new) is list and len(old) == len(new):
        # The release sorted an item's definitions for each target. They now keep their order.
        if path.count("/") == 2:
            old, new = (sorted(each, key=targets_of) for each in (old, new))
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}/{index}")
    elif old != new:
        yield f"{path}: {old!r} became {new!r}"


def assert_same_meaning(release, jobs):
    """Both versions import each job, and today's also reads what the release wrote."""
    old_jobs = [{**job, "out": f"old/{n}.json"} for n, job in enumerate(jobs)]
    release.run_old("-c", IMPORT_EACH, json.dumps(old_jobs))
    lost = []
    for job in old_jobs:
        old = json.loads((release.root / job["out"]).read_bytes())
        for own in (job, {"inputs": job["out"]}):
            result = bindsmith.import_api(**{**own, "out": "new.json"}, force=True)
            new = json.loads((*result.written, *result.unchanged)[0].read_bytes())
            lost += (f"{job}: {loss}" for loss in losses(old, new))
    assert not lost, "\n".join(lost)


def written(release, page, count=None):
    """The paths of files that hold the page's YAML snippets."""
    paths = []
    for number, text in enumerate(release.snippets(page, "yaml")[:count]):
        paths.append(f"{page}_{number}.yaml")
        (release.root / paths[-1]).write_text(text, "utf-8")
    return paths


def test_descriptions(release):
    files = [
        *release.root.glob("metadata/*.yaml"),
        *release.root.glob("tests/**/*.yaml"),
    ]
    files = [str(p.relative_to(release.root)) for p in files if "overlay" not in p.name]
    files.remove("tests/win32/mingw-differences.yaml")
    for page in ("arrays", "instruction-sets", "metadata", "operators"):
        files += written(release, page)
    assert len(files) > 140
    assert_same_meaning(release, [{"inputs": path} for path in sorted(files)])


def test_overlays(release):
    """Each is applied to what the release imported, so that only the overlay is judged."""
    apt("zlib1g-dev", "libsqlite3-dev", "libvulkan-dev")
    inputs = [{"inputs": path, "out": f"{name}.json"} for name, path in HEADERS.items()]
    only = ["AI.MachineLearning.DirectML", "ID3D12*", "D3D12CreateDevice", "M128A"]
    inputs.append({"inputs": str(winmd()), "only": only, "out": "directml.json"})
    release.run_old("-c", IMPORT_EACH, json.dumps(inputs))
    pairs = [(name, f"metadata/{name}.overlay.yaml") for name in (*HEADERS, "directml")]
    pairs += zip(("zlib", "vulkan", "zlib"), written(release, "overlays"), strict=True)
    pairs.append(("directml", *written(release, "win32")))
    jobs = [{"inputs": f"{name}.json", "overlay": overlay} for name, overlay in pairs]
    vkd3d = {"inputs": "metadata/directml.yaml", "only": only[1:3]}
    jobs.append(vkd3d | {"overlay": "metadata/vkd3d.overlay.yaml"})
    assert_same_meaning(release, jobs)


@pytest.mark.parametrize("jobs", ["bindsmith.yaml", "commands_0.yaml"])
def test_jobs_bring_their_old_output_up_to_date(release, tmp_path, jobs):
    """No `--force` is needed, nothing stale is left, and the user's own files stay."""
    written(release, "commands")
    fresh = shutil.copytree(release.root, tmp_path / "fresh")
    release.run_old("-m", "bindsmith", "generate", "--config", jobs)
    output = release.root / "generated"
    folders = sorted(output.glob("*/*"))
    for folder in folders:
        (folder / "NOTES.txt").write_text("mine")
    assert cli("generate", "--config", jobs, "--check").exit_code == 1
    assert cli("generate", "--config", jobs).exit_code == 0
    assert cli("generate", "--config", jobs, "--check").exit_code == 0
    for folder in folders:
        assert (folder / "NOTES.txt").read_text() == "mine"
        (folder / "NOTES.txt").unlink()
    bindsmith.generate(config=fresh / jobs)
    assert sorted(output.glob("*/*")) == folders != []
    assert tree(output) == tree(fresh / "generated")


def test_waivers(release):
    (waivers,) = written(release, "diff", 1)
    text = (release.root / "metadata/shapes.yaml").read_text("utf-8")
    for name, version, field in (("old", 1, "closed"), ("new", 2, "is_closed")):
        own = text.replace("- closed:", f"- {field}:")
        constant = (
            f"constants:\n  SHAPES_VERSION_MINOR: {{type: u32, value: {version}}}\n"
        )
        (release.root / f"{name}.yaml").write_text(
            own.replace("constants:\n", constant)
        )
    command = ["diff", "old.yaml", "new.yaml", "--format", "json"]
    assert cli(*command).exit_code == 1
    command += ["--waivers", waivers]
    old, new = release.run_old("-m", "bindsmith", *command), cli(*command)
    assert new.exit_code == 0
    old, new = json.loads(old)["waived"], json.loads(new.stdout)["waived"]
    assert len(old) == 2 and list(losses(old, new)) == []
