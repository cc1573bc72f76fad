from types import SimpleNamespace

import pytest

import bindsmith
from bindsmith.passes.operators import matrix_of
from tests.operators.samples import EXAMPLE, ODD, RESULTS, Samples
from tests.support import load_api


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    out = tmp_path_factory.mktemp("tensor_ops")
    bindsmith.generate(EXAMPLE, out=out, strict=True)
    samples = Samples(RESULTS, 300)
    return SimpleNamespace(
        out=out, name="tensor_ops", prefix="tensor_ops_", samples=samples
    )


@pytest.fixture(scope="session")
def odd(tmp_path_factory):
    out = tmp_path_factory.mktemp("odd")
    bindsmith.generate(ODD, out=out, strict=True)
    matrix = matrix_of(item for item in load_api(ODD).items if item.addon)
    results = {(k.operator, k.left, k.right): k.result for k in matrix.kernels()}
    samples = Samples(results, 1 << 16)
    return SimpleNamespace(out=out, name="odd", prefix="odd_x_", samples=samples)


@pytest.fixture(params=["example", "odd"])
def each(request):
    return request.getfixturevalue(request.param)
