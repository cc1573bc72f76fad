use api::*;

fn failure<T, E>(result: std::result::Result<T, E>) -> E {
    result.err().expect("the call succeeds")
}

fn panic_of(call: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(call).unwrap_err().downcast::<String>().unwrap()
}

unsafe fn tests() {
    assert_eq!(answer(VAULT_OK), Ok(()));
    assert_eq!(answer(VAULT_PARTIAL), Err(VAULT_PARTIAL.into()));
    assert_eq!(answer_plainly(VAULT_FULL), VAULT_FULL);
    assert_eq!(answer_in_part(VAULT_PARTIAL), Ok(VAULT_PARTIAL));
    assert_eq!(failure(answer_as_int(-2)).code(), VAULT_FULL);
    assert_eq!((repo_count(0), repo_count(4), repo_touch(4)), (Ok(0), Ok(4), Ok(())));
    assert!(repo_find(true).is_ok() && window_open(true).is_ok() && job_run(0).is_ok());
    assert_eq!((pack(-100), window_show(true)), (Ok(-100_isize as usize), Ok(())));
    assert_eq!(kernel_call(KernelStatus(1)), Ok(()));
}

unsafe fn messages() {
    let error = failure(answer(VAULT_MISSING));
    assert_eq!((error.code(), error.name()), (VAULT_MISSING, Some("VAULT_MISSING")));
    assert_eq!(error.clone().message(), "no such key");
    assert_eq!(format!("{error:?}"), "VaultError(VAULT_MISSING (-1): no such key)");
    assert_eq!(failure(answer(VAULT_FULL)).to_string(), "VAULT_FULL (-2): café is full");
    assert_eq!(failure(answer(Status(9))).to_string(), "VaultError (9)");

    let db = db_open(0).unwrap();
    let (first, second) = (failure(db_run(*db, 3)), failure(db_run(*db, 4)));
    assert_eq!(first.message(), "failure 3 of this connection");
    assert_eq!(second.message(), "failure 4 of this connection");
    let query = db_query(*db).unwrap();
    assert_eq!(query_step(*query, DB_ROW), Ok(DB_ROW));
    assert_eq!(failure(query_step(*query, 5)).message(), "failure 5 of this connection");
    assert_eq!(failure(db_open(6)).message(), "failure 6 of this connection");
    assert_eq!(failure(db_setup(7)).message(), "out of memory");
    assert_eq!(failure(db_open(7)).message(), "");
    assert_eq!(failure(db_run(Db::default(), 3)).message(), "");

    assert_eq!(failure(repo_count(-3)).to_string(), "RepoError (-3): reference not found");
    assert_eq!(failure(repo_count(-1)).message(), "");
    assert_eq!(failure(repo_find(false)).message(), "reference not found");
    assert_eq!(failure(pack(-2)).to_string(), "PACK_CORRUPT (2): corrupt input");
    assert_eq!(failure(window_open(false)).message(), "no display \u{1F5A5}");
    assert_eq!(failure(window_show(false)).code(), 0);
    assert_eq!(failure(job_run(1)).message(), "the job broke");
}

unsafe fn results() {
    let error = failure(parse(VAULT_FULL));
    assert_eq!(live(), 0);
    assert_eq!(error.result::<Text<u8>>("log").unwrap(), "line 3: syntax error");
    assert_eq!(error.result("detail"), Some(Detail { line: 3, column: 14 }));
    assert_eq!(error.result::<u8>("absent"), None);
    assert!(panic_of(|| drop(error.result::<u8>("detail"))).ends_with("Detail, not a u8"));
    assert!(failure(scribble(VAULT_FULL)).result::<Text<u8>>("log").is_none());
    assert!(failure(db_open(7)).take_result::<Owned<Db>>("db").is_none());

    let mut error = failure(compile(HRESULT::E_FAIL));
    assert_eq!((error.clone(), live()), (HRESULT::E_FAIL.into(), 1));
    assert!(format!("{error:?}").ends_with("; message: \"line 3: syntax error\")"));
    let db: Owned<Db> = error.take_result("db").unwrap();
    assert!(error.take_result::<Owned<Db>>("db").is_none());
    assert!(error.take_result::<Text<u8>>("message").is_some());
    drop(error);
    assert_eq!((db_run(*db, 0), live()), (Ok(()), 1));
    drop(db);
    drop(failure(compile(HRESULT::E_FAIL)));
    assert_eq!(live(), 0);

    let error = failure(query_name(&mut [0; 2]));
    assert_eq!((error.raw_os_error(), error.result("size")), (Some(34), Some(5_u32)));

    // Another thread gets the text, and must leave the handle alone.
    let mut error = failure(compile(HRESULT::E_FAIL));
    let error = std::thread::spawn(move || {
        assert!(error.result::<Text<u8>>("message").is_some());
        assert!(error.take_result::<Owned<Db>>("db").is_none());
        error
    });
    drop(error.join().unwrap());

    // The handle's own thread closes it, at its next such failure or when it ends.
    let error = failure(compile(HRESULT::E_FAIL));
    std::thread::spawn(move || drop(error)).join().unwrap();
    assert_eq!(live(), 1);
    drop(failure(compile(HRESULT::E_FAIL)));
    assert_eq!(live(), 0);
    let mut error = std::thread::spawn(|| failure(compile(HRESULT::E_FAIL))).join().unwrap();
    assert_eq!(live(), 0);
    // A new thread may have the number of the one that ended.
    let taken = std::thread::spawn(move || error.take_result::<Owned<Db>>("db").is_some());
    assert!(!taken.join().unwrap());

    // A movable handle goes with its error.
    let failed_elsewhere = || std::thread::spawn(|| failure(pipe_open())).join().unwrap();
    assert!(failed_elsewhere().take_result::<Owned<Pipe>>("pipe").is_some());
    drop(failed_elsewhere());
}

unsafe fn conversions() {
    fn any(step: u8) -> std::result::Result<(), StatusError> {
        unsafe {
            answer(if step == 0 { VAULT_FULL } else { VAULT_OK })?;
            repo_touch(-3)?;
        }
        Ok(())
    }
    assert_eq!((failure(any(0)).name(), failure(any(1)).number()), (Some("VAULT_FULL"), -3));
    let boxed: Box<dyn std::error::Error + Send + Sync> = failure(db_open(6)).into();
    assert_eq!(boxed.downcast_ref::<DbError>().unwrap().code(), 6);

    use std::io::{Error as Io, ErrorKind::*};
    let error = failure(kernel_call(KERNEL_NOT_FOUND));
    assert_eq!(error.to_string(), "KERNEL_NOT_FOUND (0xc0000034): No such file or directory");
    assert_eq!(Io::from(error).kind(), NotFound);
    assert_eq!(Io::from(failure(thread_join(13))).kind(), PermissionDenied);
    assert_eq!(Io::from(failure(loop_run(-2))).raw_os_error(), Some(2));
    assert_eq!(Io::from(failure(query_name(&mut []))).raw_os_error(), Some(34));
    assert_eq!(Io::from(failure(compile(HRESULT::E_INVALIDARG))).kind(), InvalidInput);
    let error = Io::from(failure(answer(VAULT_FULL)));
    assert_eq!(error.downcast::<VaultError>().unwrap().code(), VAULT_FULL);
}

unsafe fn wrong_arguments() {
    assert_eq!(add(&[1, 2], &[3, 4], "sum"), Ok(10));
    assert!(panic_of(|| drop(add(&[1], &[], "sum"))).contains("share a length disagree"));
    assert!(panic_of(|| drop(add(&[], &[], "a\0b"))).contains("holds a NUL"));
}

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        if panic.location().is_some_and(|at| at.file().ends_with("main.rs")) {
            eprintln!("{panic}");
        }
    }));
    for part in [tests, messages, results, conversions, wrong_arguments] {
        unsafe { part() };
        println!("{}", unsafe { live() });
    }
}
