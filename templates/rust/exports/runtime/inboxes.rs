//! Passes work to the only thread that may do it, which is closing an object that it has.

use core::cell::Cell;
use core::ffi::{c_int, c_void};
use core::mem;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::std::collections::BTreeMap;
use super::std::sync::{Arc, Mutex, OnceLock};
use super::std::{boxed::Box, thread_local, vec::Vec};
use super::{answer, drop_objects_of, lock, thread, Fault, IS_ENDING};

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
    /// This also runs as the process exits, before functions that may still use open objects.
    fn drop(&mut self) {
        // If a callback has called `exit`, its method may hold a lock that the jobs need.
        if !self.is_in_call.get() {
            if call_at_thread_exit(thread()) {
                while_ending(|| self.run_jobs());
            } else {
                close_inbox(thread());
            }
        }
    }
}

fn while_ending(run: impl FnOnce()) {
    IS_ENDING.set(true);
    run();
    IS_ENDING.set(false);
}

fn close_inbox(thread: usize) {
    let inbox = lock(&INBOXES).remove(&thread);
    let jobs = inbox.into_iter().flat_map(|inbox| inbox.jobs);
    while_ending(|| jobs.for_each(|job| job()));
}

/// Has the thread drop its open objects as the last thing that it does. Says whether it will.
///
/// Unlike that of a Rust thread-local, a key's destructor does not run when the process exits.
#[cfg(unix)]
fn call_at_thread_exit(thread: usize) -> bool {
    #[cfg(target_vendor = "apple")]
    type Key = core::ffi::c_ulong;
    #[cfg(not(target_vendor = "apple"))]
    type Key = core::ffi::c_uint;

    unsafe extern "C" {
        fn pthread_key_create(key: *mut Key, destructor: extern "C" fn(*mut c_void)) -> c_int;
        fn pthread_setspecific(key: Key, value: *const c_void) -> c_int;
    }

    fn set(value: usize) -> bool {
        static KEY: OnceLock<Option<Key>> = OnceLock::new();
        let key = KEY.get_or_init(|| {
            let mut key = 0;
            (unsafe { pthread_key_create(&mut key, at_exit) } == 0).then_some(key)
        });
        key.is_some_and(|key| unsafe { pthread_setspecific(key, value as _) } == 0)
    }

    // An odd value asks for one more round, so that the caller's own keys come first.
    extern "C" fn at_exit(value: *mut c_void) {
        let value = value as usize;
        if value % 2 == 0 || !set(value - 1) {
            while_ending(|| drop_objects_of(value / 2));
            close_inbox(value / 2);
        }
    }

    set(thread * 2 + 1)
}

#[cfg(not(unix))]
fn call_at_thread_exit(_: usize) -> bool {
    false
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
