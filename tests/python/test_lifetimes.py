"""Random use of records, handles and callbacks, under AddressSanitizer."""

import os
import sys

import pytest

from tests import toolchains
from tests.python.conftest import NATIVE
from tests.python.test_libraries import PROGRAMS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sanitized(workshop):
    """Runs Python, with all of its memory from the sanitizer's allocator."""
    runtime = toolchains.run([toolchains.gcc(), "-print-file-name=libasan.so"]).stdout
    library = workshop.compile("checks.c", "-pthread", "-fsanitize=address")
    env = {
        "PYTHONPATH": str(workshop.generate(NATIVE / "checks.yaml", "checks")),
        "CHECKS_LIBRARY": str(library),
        "LD_PRELOAD": runtime.strip(),
        "PYTHONMALLOC": "malloc",
        # The interpreter itself leaks at its end. The program counts what it made.
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",
    }
    return lambda *words: toolchains.run(
        [sys.executable, "-B", *words], env=env, check=False
    )


def test_no_order_of_steps_faults_or_leaks(sanitized):
    seeds = os.environ.get("BINDSMITH_SEEDS", "0-2").split("-")
    result = sanitized(PROGRAMS / "lifetimes.py", seeds[0], seeds[-1], "400")
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert result.stdout.endswith("21 kinds of step\n")


def test_the_sanitizer_sees_a_pointer_that_dangles(sanitized):
    program = """import checks
bare = checks.List.from_buffer_copy(bytes(checks.List(items=[1, 2])))
checks.list_sum(bare)"""
    assert "heap-use-after-free" in sanitized("-c", program).stderr


def test_the_oldest_python_runs_it_too(workshop):
    env = {
        "PYTHONPATH": str(workshop.generate(NATIVE / "checks.yaml", "checks")),
        "CHECKS_LIBRARY": str(workshop.compile("checks.c", "-pthread")),
        "PYTHONMALLOC": "debug",
    }
    # hatlib's interpreter is Python 3.10.
    command = [toolchains.hatlib_python(), "-B", PROGRAMS / "lifetimes.py"]
    assert not toolchains.run([*command, "0", "0", "400"], env=env).stderr
