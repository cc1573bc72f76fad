#![deny(warnings)]
use api::*;
use std::ffi::CStr;
use std::sync::atomic::{AtomicI32, AtomicPtr, Ordering::SeqCst};
use std::sync::Arc;

static LIVE: AtomicI32 = AtomicI32::new(0);
/// An object that counts nothing is never freed, which a leak check must not hold against it.
static FOR_EVER: AtomicPtr<std::ffi::c_void> = AtomicPtr::new(std::ptr::null_mut());

struct Thing(AtomicI32);

fn thing(number: i32) -> Thing {
    LIVE.fetch_add(1, SeqCst);
    Thing(number.into())
}

impl Drop for Thing {
    fn drop(&mut self) {
        LIVE.fetch_sub(1, SeqCst);
        assert_ne!(*self.0.get_mut(), 13, "a panic in `drop` stays inside");
    }
}

impl IItem_Impl for Thing {
    fn Number(&self) -> i32 {
        self.0.load(SeqCst)
    }
}

unsafe impl IDrawer_Impl for Thing {
    fn Number(&self, plus: i32) -> i32 {
        IItem_Impl::Number(self) + plus
    }
    fn Label(&self, narrow: &CStr, wide: Option<&Text<u16>>) -> Result<u32> {
        assert!(wide.is_none_or(|wide| wide == "😀"));
        Ok((narrow.count_bytes() + wide.map_or(0, |wide| wide.units().len())) as u32)
    }
    fn Fill(&self, words: &mut [u16], seed: &[u16; 2]) -> Result<(HRESULT, i32)> {
        words.iter_mut().zip(seed.iter().cycle()).for_each(|(word, seed)| *word = *seed);
        Ok((HRESULT::S_OK, 4))
    }
    fn Total(&self, items: Option<&[Option<IItem>]>, extra: Option<&IItem>, total: &mut i32) {
        let items = items.unwrap_or_default().iter().flatten().chain(extra);
        *total += items.map(IItem::Number).sum::<i32>();
    }
    fn Next(&self, items: &mut [Option<IItem>]) -> Result<(HRESULT, u32)> {
        for (item, number) in items.iter_mut().zip([1, 2]) {
            *item = Some(implement(thing(number)));
        }
        Ok((if items.len() > 2 { HRESULT::S_FALSE } else { HRESULT::S_OK }, 2))
    }
    fn Open(&self, _iid: &GUID) -> Result<IUnknown> {
        Ok(implement::<IItem, _>(thing(3)).into())
    }
    fn Jam(&self) -> Result<IItem> {
        panic!("jammed")
    }
    fn Pick(&self, a: i32, b: f64, c: Square) -> Result<IItem> {
        Ok(implement(thing(a + b as i32 + c.side)))
    }
    fn Crash(&self) -> Square {
        panic!("crashed")
    }
}

impl IShared_Impl for Thing {
    fn Bump(&self) {
        self.0.fetch_add(1, SeqCst);
    }
}

struct Listener;

impl IListener_Impl for Listener {
    fn Notify(&self, code: i32) -> i32 {
        code + 1
    }
}

fn from_rust(drawer: &IDrawer) -> Result<()> {
    assert_eq!((drawer.Number(2), IItem::Number(drawer)), (9, 7));
    assert_eq!((drawer.Label(c"abc", Some("😀"))?, drawer.Label(c"", None)?), (5, 0));
    let mut words = [0; 3];
    assert_eq!((drawer.Fill(&mut words, &[8, 9])?.1, words), (4, [8, 9, 8]));
    let mut items = [Some(implement(thing(4))), None, None];
    assert_eq!(unsafe { drawer.Next(&mut items) }?, (HRESULT::S_FALSE, 2));
    let mut total = 0;
    drawer.Total(Some(&[items[1].as_ref().unwrap(), drawer]), None, &mut total);
    drawer.Total(Some(&[&**drawer; 100]), None, &mut total);
    drawer.Total(None, Some(drawer), &mut total);
    assert_eq!(total, 716);
    assert_eq!(drawer.Open::<IItem>()?.Number(), 3);
    assert_eq!(drawer.Open::<IDrawer>().unwrap_err().code(), HRESULT::E_NOINTERFACE);
    assert_eq!(drawer.Jam().unwrap_err().code(), HRESULT::E_UNEXPECTED);
    Ok(())
}

fn main() -> Result<()> {
    let value = Arc::new(thing(7));
    let (drawer, shared): (IDrawer, IShared) = implement_shared(value.clone());
    assert_eq!(check_drawer(&drawer), 0, "the line of calls.c that failed");
    from_rust(&drawer)?;
    assert_eq!(shared.cast::<IUnknown>()?, drawer.cast::<IItem>()?.cast()?);
    assert_eq!(drawer.cast::<IShared>()?, shared);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10_000).for_each(|_| shared.clone().Bump()));
        }
    });
    drop(drawer);
    assert_eq!((value.0.load(SeqCst), Arc::strong_count(&value)), (40_007, 2));
    drop((shared, value, implement::<IItem, _>(thing(13))));
    let listener: IListener = implement(Listener);
    FOR_EVER.store(listener.as_raw(), SeqCst);
    assert_eq!(unsafe { notify(&listener) }, 21);
    println!("{} live", LIVE.load(SeqCst));
    Ok(())
}
