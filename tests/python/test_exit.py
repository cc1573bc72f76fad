"""C calls Python while the interpreter ends, and after it has ended."""

import runpy
import sys

import pytest

import bindsmith
from bindsmith.model.targets import TARGETS
from tests import toolchains
from tests.python import gate_code
from tests.python.conftest import NATIVE
from tests.toolchains import cross_compiler, foreign_python, run
from tests.toolchains.cross import PYTHON_TRIPLES
from tests.toolchains.wheels import newest_python

pytestmark = pytest.mark.slow
LATE = """
format: 1
api: late
library: late
structs:
  Triple: {fields: [a: i64, b: i64, c: i64]}
handles:
  Writer: {type: void*, free: writer_close}
interfaces:
  ISink:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b14
    methods: [Notify: {returns: hresult}]
callbacks:
  Step: {params: [context: {type: void*, user_data: true}], returns: i16, on_error: -7}
  Measure: {params: [context: {type: void*, user_data: true}], returns: f64, on_error: 0.5}
  Flush: {params: [context: {type: void*, user_data: true}]}
  Destroy: {params: [context: void*]}
  MakeTriple: {returns: Triple}
  Plain: {returns: void*}
functions:
  keep_step:
    params: [step: {type: Step, user_data: context, scope: end}, context: void*, end: Destroy]
  keep_measure:
    params: [measure: {type: Measure, user_data: context, scope: forever}, context: void*]
  keep_others: {params: [triple: MakeTriple, plain: Plain, sink: ISink*]}
  call_now: {}
  start: {}
  writer_open: {returns: Writer}
  writer_close: {params: [writer: Writer]}
  writer_on_flush:
    params:
      - writer: Writer
      - flush: {type: Flush, user_data: context, scope: writer}
      - context: void*
"""
PROGRAM = """
import atexit, os, sys, time
# This handler is older than the package's own, so it runs later.
atexit.register(lambda: late.call_now())
import late

class Sink(late.ISink):
    def Notify(self):
        return 0

calls = []
late.keep_step(lambda: calls.append(time.sleep(0.001)) or 3)
late.keep_measure(lambda: 2.5)
late.keep_others(lambda: (1, 2, 3), lambda: 8, Sink())
if "thread" in sys.argv:
    late.start()
    while not calls:
        time.sleep(0.001)
# The interpreter closes this handle as it drops its modules.
sys.modules["holder"] = writer = late.writer_open()
late.writer_on_flush(writer, lambda write=os.write: write(1, b"flushed\\n"))
del writer
"""
ANSWERED, REFUSED = "3 2.5 6 1 0", "-7 0.5 0 0 80004005"
WITH_THREAD = [ANSWERED, "flushed", REFUSED, "100 0", REFUSED]


def prepare(folder, compiler, library="liblate.so"):
    """Gives the environment in which `main.py` runs."""
    (folder / "late.yaml").write_text(LATE)
    (folder / "main.py").write_text(PROGRAM)
    bindsmith.generate(folder / "late.yaml", lang="python", out=folder)
    options = "-shared", "-fPIC", "-pthread", "-w"
    run([*compiler, *options, NATIVE / "late.c", "-o", folder / library])
    return {"PYTHONPATH": [folder / "python"], "LATE_LIBRARY": folder / library}


def lines_of(python, folder, env):
    env = env | {"PYTHONPATH": folder / "python"}
    done = run([*python, folder / "main.py", "thread"], env=env, timeout=120)
    assert done.stderr == ""
    return done.stdout.splitlines()


def test_a_late_call_gets_the_error_value(tmp_path):
    env = prepare(tmp_path, [toolchains.gcc()])
    assert lines_of([sys.executable, "-Xdev"], tmp_path, env) == WITH_THREAD


def test_with_the_newest_python(tmp_path):
    env = prepare(tmp_path, [toolchains.gcc()])
    assert lines_of([newest_python()], tmp_path, env) == WITH_THREAD


@pytest.mark.parametrize("triple", PYTHON_TRIPLES)
def test_on_other_processors(triple, tmp_path):
    env = prepare(tmp_path, cross_compiler(triple))
    assert lines_of([*foreign_python(triple), "-S"], tmp_path, env) == WITH_THREAD


def test_on_windows(tmp_path):
    env = prepare(tmp_path, [toolchains.mingw_gcc(), "-static"], "late.dll")
    python = toolchains.windows_python()
    output = toolchains.run_wine(python, tmp_path / "main.py", env=env)
    assert output.splitlines() == [ANSWERED, "flushed", REFUSED]


def test_the_gate_has_code_for_every_processor_that_python_runs_on():
    wanted = {t.classifier.partition("_")[0] for t in TARGETS} - {"wasm"}
    found = runpy.run_path(str(gate_code.FILE))["CODE"]
    assert found.keys() == gate_code.OPTIONS.keys() == wanted
