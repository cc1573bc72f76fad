"""A handle that is collected while a thread of the library's runs its closure."""

import gc
import threading
from importlib import import_module
from pathlib import Path

import pytest

from tests.python.conftest import workshop  # noqa: F401

pytestmark = pytest.mark.slow
WORKERS = """
format: 1
library: workers
handles:
  Worker: {type: void*, free: worker_free, methods: worker_*}
callbacks:
  Job: {params: [context: {type: void*, user_data: true}]}
functions:
  live_workers: {returns: i32}
  closed_too_early: {returns: i32}
  worker_new: {returns: Worker}
  worker_free: {params: [worker: Worker]}
  worker_run: {params: [worker: Worker]}
  worker_wait: {params: [worker: Worker]}
  worker_start:
    params:
      - worker: Worker
      - job: {type: Job, user_data: context, scope: worker}
      - context: void*
"""


@pytest.fixture(scope="module")
def api(workshop):  # noqa: F811
    library = workshop.compile(Path(__file__).with_name("worker.c"), "-pthread")
    return workshop.load(WORKERS, "workers", library)


def test_a_collection_under_the_lock_runs_no_destructor(api):
    lock = import_module("workers._runtime.resources").lock
    may_go, got_lock = threading.Event(), []

    def job():
        may_go.wait()
        if lock.acquire(timeout=5):
            got_lock.append(True)
            lock.release()

    cycle = [api.Worker.new()]
    cycle += [cycle]
    cycle[0].start(job)
    with lock:
        del cycle
        may_go.set()
        gc.collect()
    gc.collect()
    assert (got_lock, api.live_workers()) == ([True], 0)


def test_a_closure_that_drops_its_own_handle(api):
    workers, may_go, is_dropped = [api.Worker.new()], *map(threading.Semaphore, (0, 0))

    def job():
        may_go.acquire()
        workers.clear()
        gc.collect()
        is_dropped.release()

    workers[0].start(job)
    may_go.release()
    is_dropped.acquire()
    gc.collect()
    assert (api.closed_too_early(), api.live_workers()) == (0, 0)


def test_a_finalizer_in_the_cycle_can_still_run_the_closure(api):
    ran = []

    class Holder:
        def __del__(self):
            api.worker_run(self.worker)

    gc.collect()
    holder = Holder()
    holder.worker = api.Worker.new()
    holder.worker.start(lambda holder=holder: ran.append(True))
    holder.worker.wait()
    del holder
    gc.collect()
    assert (ran, api.live_workers()) == ([True, True], 0)
