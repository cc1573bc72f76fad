//! A small key-value store in memory, which exports the C ABI of `store.yaml`.

#![forbid(unsafe_code)]

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::ops::Bound;

use store::export::{Fault, Library};
use store::{Status, StoreError, STORE_FULL, STORE_MISSING, STORE_OK};

/// How many bytes of values one store holds.
const CAPACITY: usize = 1 << 20;

#[derive(Default)]
struct Store {
    entries: RefCell<BTreeMap<CString, Vec<u8>>>,
}

struct Cursor<'a> {
    store: &'a Store,
    last: RefCell<Option<CString>>,
}

impl Store {
    fn cursor(&self) -> Cursor<'_> {
        let last = RefCell::default();
        Cursor { store: self, last }
    }
}

impl Cursor<'_> {
    /// The next key. Nothing stays borrowed, so the store may change between two steps.
    fn next(&self) -> Option<CString> {
        let start = self.last.borrow().clone();
        let start = start.map_or(Bound::Unbounded, Bound::Excluded);
        let entries = self.store.entries.borrow();
        let (key, _) = entries.range((start, Bound::Unbounded)).next()?;
        self.last.replace(Some(key.clone()));
        Some(key.clone())
    }
}

struct InMemory;

impl Library for InMemory {
    type Store = Store;
    type Cursor<'a> = Cursor<'a>;

    fn store_status_text(status: Status) -> Option<Cow<'static, CStr>> {
        let text = match status {
            STORE_OK => c"no error",
            STORE_MISSING => c"something is missing",
            STORE_FULL => c"the store is full",
            _ => return None,
        };
        Some(text.into())
    }

    fn store_open(path: &CStr) -> Result<Store, StoreError> {
        if path.is_empty() {
            return Err(STORE_MISSING.into());
        }
        Ok(Store::default())
    }

    fn store_put(store: &Store, key: &CStr, value: &[u8]) -> Result<(), StoreError> {
        let mut entries = store.entries.borrow_mut();
        let others = entries.iter().filter(|(other, _)| other.as_c_str() != key);
        let used: usize = others.map(|(_, value)| value.len()).sum();
        if value.len() > CAPACITY - used {
            return Err(STORE_FULL.into());
        }
        entries.insert(key.into(), value.into());
        Ok(())
    }

    /// Visits the keys in order, until the visitor gives other than 0.
    fn store_each(store: &Store, mut visit: impl FnMut(&CStr) -> i32) -> Result<(), StoreError> {
        let cursor = store.cursor();
        while cursor.next().is_some_and(|key| visit(&key) == 0) {}
        Ok(())
    }

    fn store_cursor(store: &Store) -> Result<Cursor<'_>, StoreError> {
        Ok(store.cursor())
    }

    fn cursor_next(cursor: &Cursor<'_>) -> Option<Cow<'static, CStr>> {
        cursor.next().map(Cow::Owned)
    }

    fn StoreError_for(_: Fault) -> StoreError {
        STORE_MISSING.into()
    }
}

store::export!(InMemory);
