"""Objects in Rust, from a header and an overlay."""

import pytest

from tests.objects.support import HERE, refusals, sanitized_crate

pytestmark = pytest.mark.slow

PRELUDE = """
let forest = Forest::new(1).unwrap();
let seed = Seed::new(1).unwrap();
fn send(_: impl Send) {}
"""
#: Each misuse, with the error that rustc must give.
MISUSES = {
    "forest.soil(); seed.weight();": None,
    "forest.close(); forest.soil();": "E0382",
    "forest.sow(seed); seed.weight();": "E0382",
    "let tree = forest.grow(1); drop(forest);": "E0505",
    "let copy = forest.grow(1).unwrap().copy(); forest.close();": "E0505",
    "let twin = forest.grow(1).unwrap().clone(); drop(forest);": "E0505",
    "let kept = forest.elder().unwrap().to_owned(); drop(forest);": "E0505",
    "let elder = forest.elder(); drop(forest); elder.unwrap().height();": "E0505",
    "let centre = forest.centre(); drop(forest); centre.unwrap().x;": "E0505",
    "let same = forest.part(0); drop(forest);": "E0505",
    "let mut kept = None; forest.visit(|tree| { kept = Some(tree); 0 });": "E0521",
    "forest.elder().unwrap().free();": "E0599",
    "(*forest).soil();": "E0599",
    "Forest::default().soil();": "E0599",
    "forest.clone().soil();": "E0599",
    "forest_soil(*forest);": "E0133",
    "raw::forest_soil(*forest);": "E0133",
    "Owned::new(*forest, |_| ()).soil();": "E0133",
    "Borrowed::from_raw(*forest).soil();": "E0133",
    "let mut forest = forest; forest.0 = std::ptr::null_mut();": "E0594",
    "forest.sow(*seed);": "E0308",
    "Oak::new(1).unwrap().is_older(&seed);": "E0277",
    "send(seed); send(&Ledger::new()); send(&ticket_take());": None,
    "send(forest);": "E0277",
    "send(&seed);": "E0277",
    "send(gate::open());": "E0277",
    "send(forest.elder());": "E0277",
}


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    folder, overlay = tmp_path_factory.mktemp("forest"), HERE / "forest.overlay.yaml"
    options = {"overlay": [overlay], "strict": True}
    return sanitized_crate(folder, HERE / "forest.h", "forest.c", **options)


def test_use(crate):
    assert crate.run((HERE / "forest.rs").read_text()) == "ok\n"


def test_misuse_does_not_compile(crate):
    assert refusals(crate, PRELUDE, MISUSES) == MISUSES


def test_the_crate_is_clean(crate):
    crate.lint("--all-features")
    assert (crate.long_lines(), crate.skipped) == ([], {})
