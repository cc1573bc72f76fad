import pytest

from tests.instructions.modules import STACK_MACHINE, make_corpus
from tests.instructions.toolkit import PROGRAMS, Toolkit
from tests.support import ROOT


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    return Toolkit(
        ROOT / "metadata/spirv.yaml", tmp_path_factory.mktemp("kit"), "spirv"
    )


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return make_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    return Toolkit(STACK_MACHINE, tmp_path_factory.mktemp("stack"), "stack_machine")


@pytest.fixture(scope="session")
def odd(tmp_path_factory):
    return Toolkit(PROGRAMS / "awkward.yaml", tmp_path_factory.mktemp("odd"), "odd_set")
