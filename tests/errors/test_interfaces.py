"""Errors of methods and across modules, in an API that hides the names that wrappers use."""

import pytest

from tests.rust.crates import Crate

API = """
format: 1
modules:
  Base:
    enums:
      Result: {values: {Ok: 0, Err: -1}}
    errors:
      Error: {type: Result, success: Ok}
    constants:
      message: {type: i32, value: 1}
      code: {type: i32, value: 2}
  Jobs:
    interfaces:
      IJob:
        base: IUnknown
        iid: 11111111-2222-3333-4444-555555555555
        agile: true
        methods:
          - Run:
              params: [status: Result, type: {type: u32*, dir: out}]
              returns: Result
          - Spawn:
              params:
                - status: Result
                - child: {type: IJob**, dir: out, undefined_if_returns: -7}
              returns: Result
"""
RUST = """
use api::{implement, Base, Jobs::*};

struct Job;

impl IJob_Impl for Job {
    fn Run(&self, status: Base::Result) -> (Base::Result, u32) {
        (status, 7)
    }

    fn Spawn(&self, status: Base::Result) -> (Base::Result, Option<IJob>) {
        (status, Some(implement(Job)))
    }
}

fn main() {
    let job: IJob = implement(Job);
    unsafe {
        assert_eq!(job.Run(Base::Ok), Ok(7));
        let error: Base::Error = job.Run(Base::Err).unwrap_err();
        print!("{error} {:?}", error.result::<u32>("type"));
        let child = |code| job.Spawn(Base::Result(code)).unwrap_err().result::<IJob>("child");
        assert_eq!(child(-1).unwrap().Run(Base::Ok), Ok(7));
        assert!(child(-7).is_none());
        let error = job.Spawn(Base::Err).unwrap_err();
        assert!(std::thread::spawn(move || error.result::<IJob>("child")).join().unwrap().is_some());
    }
}
"""


@pytest.mark.slow
def test_in_rust(tmp_path):
    crate = Crate(tmp_path, API)
    crate.cargo("clippy", "--all-features", "--", "-D", "warnings")
    assert crate.cargo_run(RUST, "Jobs", "Base", "implement") == "Err (-1) Some(7)"


def test_in_python(workshop):
    api = workshop.load(API, "jobs")

    class Job(api.Jobs.IJob):
        def Run(self, status):
            return status, 7

        def Spawn(self, status):
            return status, Job()

    job = Job().cast(api.Jobs.IJob)
    assert job.Run(0) == 7
    with pytest.raises(api.Base.Error, match=r"IJob.Run failed with Err \(-1\)") as e:
        job.Run(-1)
    assert e.value.results == (7,)
    with pytest.raises(api.Base.Error) as e:
        job.Spawn(-1)
    assert e.value.results[0].Run(0) == 7
    with pytest.raises(api.Base.Error) as e:
        job.Spawn(-7)
    assert e.value.results == (None,)
