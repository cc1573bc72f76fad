"""In CI a skip is a failure, since a test that did not run has shown nothing.

The one exception is a test whose data no package has, in a clone without the data folder.
"""

import gc
import os

import pytest

from tests.toolchains.data import NO_DATA_FOLDER

#: These run on Python's ctypes path, and again on its compiled one.
BOTH_PATHS = {
    "tests.buffers.test_computed_lengths",
    "tests.buffers.test_lent_memory",
    "tests.buffers.test_python",
    "tests.closures.test_python",
    "tests.errors.test_interfaces",
    "tests.errors.test_python",
    "tests.objects.test_python",
    "tests.python.test_arguments",
    "tests.python.test_by_value",
    "tests.python.test_callback_addresses",
    "tests.python.test_callbacks",
    "tests.python.test_com",
    "tests.python.test_handles",
    "tests.python.test_idioms",
    "tests.python.test_implement",
    "tests.python.test_memory",
    "tests.python.test_tags",
    "tests.python.test_undefined_results",
}


def pytest_generate_tests(metafunc):
    if metafunc.module.__name__ in BOTH_PATHS and "workshop" in metafunc.fixturenames:
        paths = ["ctypes", pytest.param("compiled", marks=pytest.mark.slow)]
        metafunc.parametrize("workshop", paths, indirect=True, scope="module")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BINDSMITH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module", autouse=True)
def quick_collections():
    """Many tests call `gc.collect()`, which need not walk what earlier modules left."""
    gc.collect()
    gc.freeze()


def _fail_if_skipped(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        _path, _line, reason = report.longrepr
        if NO_DATA_FOLDER not in reason:
            report.outcome = "failed"
            report.longrepr = f"CI is set, so a skip is a failure. {reason}"
    return report


# Reports change where they are made, so that xdist's workers send them on as failures.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
