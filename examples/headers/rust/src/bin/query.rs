//! Runs SQL on an empty database, and prints each row from a callback.

use std::ffi::{c_char, c_void, CStr, CString};
use std::process::ExitCode;
use std::slice;

use sqlite::{sqlite3_close, sqlite3_exec, sqlite3_open, SQLITE_OK};

unsafe fn text(pointer: *mut c_char) -> String {
    if pointer.is_null() {
        return "NULL".into();
    }
    CStr::from_ptr(pointer).to_string_lossy().into_owned()
}

unsafe extern "C" fn print_row(
    rows: *mut c_void,
    count: i32,
    values: *mut *mut c_char,
    names: *mut *mut c_char,
) -> i32 {
    let names = slice::from_raw_parts(names, count as usize);
    let values = slice::from_raw_parts(values, count as usize);
    let cell = |(&name, &value)| format!("{}={}", text(name), text(value));
    let cells: Vec<String> = names.iter().zip(values).map(cell).collect();
    println!("{}", cells.join(" "));
    *rows.cast::<u32>() += 1;
    0
}

fn main() -> ExitCode {
    let sql = std::env::args().nth(1).expect("usage: query SQL");
    let sql = CString::new(sql).unwrap();
    let (status, db) = sqlite3_open(c":memory:");
    assert_eq!(status, SQLITE_OK);

    let mut rows = 0u32;
    let context = std::ptr::from_mut(&mut rows).cast();
    let (_, error) = unsafe { sqlite3_exec(db, &sql, Some(print_row), context) };
    unsafe { sqlite3_close(db) };
    if let Some(message) = error {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    println!("{rows} rows");
    ExitCode::SUCCESS
}
