//! Passes work to the only thread that may do it, which is closing an object that it has.

use core::cell::Cell;
use core::mem;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::std::collections::BTreeMap;
use super::std::sync::{Arc, Mutex};
use super::std::{boxed::Box, thread_local, vec::Vec};
use super::{answer, lock, thread, Fault, IS_ENDING};

/// A job catches its own panics.
pub type Job = Box<dyn FnOnce() + Send>;

struct Inbox {
    jobs: Vec<Job>,
    has_jobs: Arc<AtomicBool>,
}

/// Each thread that has called the library has an inbox until it ends.
static INBOXES: Mutex<BTreeMap<usize, Inbox>> = Mutex::new(BTreeMap::new());

struct Caller {
    has_jobs: Arc<AtomicBool>,
    is_in_call: Cell<bool>,
}

thread_local!(static CALLER: Caller = Caller::new());

impl Caller {
    fn new() -> Self {
        let has_jobs = Arc::new(AtomicBool::new(false));
        let inbox = Inbox {
            jobs: Vec::new(),
            has_jobs: has_jobs.clone(),
        };
        lock(&INBOXES).insert(thread(), inbox);
        Self {
            has_jobs,
            is_in_call: Cell::new(false),
        }
    }

    /// Says whether the call is the outermost. Only that one runs the jobs, since a method
    /// that is calling back may hold a lock that they need.
    #[inline]
    fn enter(&self) -> bool {
        let is_outermost = !self.is_in_call.replace(true);
        if is_outermost && self.has_jobs.load(Relaxed) {
            self.run_jobs();
        }
        is_outermost
    }

    #[cold]
    fn run_jobs(&self) {
        let jobs = lock(&INBOXES).get_mut(&thread()).map(|inbox| {
            self.has_jobs.store(false, Relaxed);
            mem::take(&mut inbox.jobs)
        });
        jobs.into_iter().flatten().for_each(|job| job());
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        let inbox = lock(&INBOXES).remove(&thread());
        if self.is_in_call.get() {
            // A callback has called `exit`, and its method may hold a lock that the jobs need.
            return mem::forget(inbox);
        }
        IS_ENDING.set(true);
        inbox.into_iter().flat_map(|inbox| inbox.jobs).for_each(|job| job());
        IS_ENDING.set(false);
    }
}

/// Gives a job to a thread. If that has ended, the job is not made.
pub fn post(thread: usize, make_job: impl FnOnce() -> Job) -> Result<(), Fault> {
    let mut inboxes = lock(&INBOXES);
    let inbox = inboxes.get_mut(&thread).ok_or(Fault::Thread)?;
    inbox.jobs.push(make_job());
    inbox.has_jobs.store(true, Relaxed);
    Ok(())
}

/// Runs this thread's jobs, and then answers a call.
#[inline]
pub fn answer_after_jobs<R>(
    body: impl FnOnce() -> Result<R, Fault>,
    report: impl FnOnce(Fault),
    recover: impl FnOnce(Fault) -> Option<R>,
) -> Option<R> {
    let is_outermost = CALLER.try_with(Caller::enter).unwrap_or(false);
    let result = answer(body, report, recover);
    if is_outermost {
        CALLER.with(|caller| caller.is_in_call.set(false));
    }
    result
}
