//! Implements depot.yaml.

use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::{CStr, CString};
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering::Relaxed};
use std::sync::Mutex;

use depot::export::{objects, Fault, Library};
use depot::{Code, CountError, DepotError, Label, Point, Text, HRESULT};

type Lent = Option<Cow<'static, CStr>>;

static ALIVE: AtomicI32 = AtomicI32::new(0);
/// It outlives every scope, which the generated code has to cope with.
static LISTENER: Mutex<Option<Box<dyn FnMut(i32) -> i32 + Send>>> = Mutex::new(None);

/// Counts the objects that have not been dropped.
struct Alive;

fn alive() -> Alive {
    ALIVE.fetch_add(1, Relaxed);
    Alive
}

impl Drop for Alive {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Relaxed);
    }
}

struct Shed(CString, Alive);
struct Shelf<'a>(&'a Shed, Alive);
struct Parcel<'a>(&'a CStr, Alive);

impl Drop for Shelf<'_> {
    fn drop(&mut self) {
        assert!(self.0 .0.to_str().is_ok(), "its parent is still there");
    }
}

impl Drop for Shed {
    fn drop(&mut self) {
        assert_ne!(*self.0, *c"poisoned");
    }
}

struct Depot;

impl Library for Depot {
    type Shed = Shed;
    type Shelf<'a> = Shelf<'a>;
    type Box<'a> = Parcel<'a>;
    type Tally = (AtomicU32, Alive);
    type Cart = (Cell<u32>, Alive);

    const depot_version: u32 = 3;

    fn depot_alive() -> i32 {
        ALIVE.load(Relaxed)
    }

    fn depot_panic(how: i32) -> Result<(), DepotError> {
        assert_ne!(how, 0);
        Err(Code::DEPOT_OK.into())
    }

    fn depot_panic_quietly() -> f64 {
        panic!("on purpose")
    }

    fn depot_mirror(point: Point) -> Point {
        Point { x: point.y, y: point.x }
    }

    fn depot_move(point: &mut Point, by: Option<&Point>) -> Result<(), DepotError> {
        point.x += by.map_or(1.0, |by| by.x);
        Ok(())
    }

    fn depot_double(input: &[i32], output: &mut [i32]) -> Result<i32, CountError> {
        for (from, to) in input.iter().zip(output) {
            *to += from * 2;
        }
        Ok(input.len() as i32)
    }

    fn depot_divide(a: u32, b: u32) -> depot::Result<(u32, u32)> {
        Ok((a.checked_div(b).ok_or(HRESULT::E_FAIL)?, a % b))
    }

    fn depot_errno(number: i32) -> std::io::Result<i32> {
        Err(std::io::Error::from_raw_os_error(number))
    }

    fn depot_shout(text: &CStr) -> Option<CString> {
        CString::new(text.to_bytes().to_ascii_uppercase()).ok()
    }

    fn depot_widen(text: &Text<u16>) -> Option<Text<u16>> {
        Text::new(&format!("{text}!"))
    }

    fn depot_squares(most: u32) -> Result<Vec<u32>, DepotError> {
        Ok((0..most).map(|n| n * n).collect())
    }

    fn depot_primes(primes: Option<&mut [u16]>) -> Result<u32, DepotError> {
        primes.into_iter().flatten().zip([2, 3, 5]).for_each(|(to, from)| *to = from);
        Ok(3)
    }

    unsafe fn depot_label_length(label: &Label) -> usize {
        unsafe { CStr::from_ptr(label.text) }.count_bytes()
    }

    fn depot_read(mut read: impl FnMut(&mut [u8]) -> u32) -> u32 {
        let mut room = [0; 4];
        let written = read(&mut room) as usize;
        room[..written].iter().map(|&byte| u32::from(byte)).sum()
    }

    fn depot_subscribe(
        accept: bool,
        listener: impl FnMut(i32) -> i32 + Send + 'static,
    ) -> Result<(), DepotError> {
        *LISTENER.lock().unwrap() = Some(Box::new(listener));
        accept.then_some(()).ok_or(Code::DEPOT_NO.into())
    }

    fn depot_later(listener: impl FnOnce(i32) -> i32 + Send + 'static) {
        std::thread::spawn(|| listener(0)).join().unwrap();
    }

    fn depot_spread(listener: impl Fn(i32) -> i32 + Send + Sync) -> i32 {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| listener(1));
            listener(2) + other.join().unwrap()
        })
    }

    fn depot_fire(value: i32) -> i32 {
        LISTENER.lock().unwrap().as_mut().map_or(0, |listener| listener(value))
    }

    fn depot_forget() {
        *LISTENER.lock().unwrap() = None;
    }

    fn shed_open(name: &CStr) -> Option<Shed> {
        (!name.is_empty()).then(|| Shed(name.into(), alive()))
    }

    fn shed_open_listening(
        listener: Option<impl FnMut(i32) -> i32 + Send + 'static>,
    ) -> Result<Shed, DepotError> {
        *LISTENER.lock().unwrap() = listener.map(|listener| Box::new(listener) as _);
        Ok(Shed(c"".into(), alive()))
    }

    fn shed_close(shed: &Shed) -> Result<(), DepotError> {
        assert_ne!(*shed.0, *c"poisoned");
        match shed.0.to_bytes() {
            b"stuck" => return Err(Code::DEPOT_NO.into()),
            b"loud" => println!("closing gets {}", Self::depot_fire(0)),
            _ => {}
        }
        Ok(())
    }

    fn shed_name(shed: &Shed) -> Lent {
        Some(shed.0.clone().into())
    }

    fn shed_listen(_: &Shed, listener: impl FnMut(i32) -> i32 + Send + 'static) {
        *LISTENER.lock().unwrap() = Some(Box::new(listener));
    }

    fn shed_visit(shed: &Shed, mut listener: impl FnMut(i32) -> i32) -> Lent {
        listener(0);
        Self::shed_name(shed)
    }

    fn shed_shelf(shed: &Shed) -> Result<Shelf<'_>, DepotError> {
        Ok(Shelf(shed, alive()))
    }

    fn shelf_copy<'a>(shelf: &Self::Shelf<'a>) -> Option<Self::Shelf<'a>> {
        Some(Shelf(shelf.0, alive()))
    }

    fn shelf_shed(shelf: &Shelf<'_>) -> depot::Shed {
        objects::Shed::handle_of::<Self>(shelf.0).unwrap_or_default()
    }

    fn shelf_box<'a>(shelf: &'a Shelf<'_>) -> Option<Parcel<'a>> {
        Some(Parcel(&shelf.0 .0, alive()))
    }

    fn box_address(parcel: &Parcel<'_>) -> Lent {
        Some(parcel.0.to_owned().into())
    }

    fn tally_new() -> Option<Self::Tally> {
        Some((AtomicU32::new(0), alive()))
    }

    fn tally_add(tally: &Self::Tally, amount: u32) -> u32 {
        tally.0.fetch_add(amount, Relaxed) + amount
    }

    fn tally_sum(tallies: &[depot::Tally]) -> u32 {
        let count = |&each| objects::Tally::with::<Self, _>(each, |tally| tally.0.load(Relaxed));
        tallies.iter().flat_map(count).sum()
    }

    fn cart_new() -> Result<Self::Cart, DepotError> {
        Ok((Cell::new(0), alive()))
    }

    fn cart_push(cart: &Self::Cart) -> u32 {
        cart.0.replace(cart.0.get() + 1) + 1
    }

    fn cart_sell(cart: &Self::Cart) -> Result<(), DepotError> {
        (cart.0.get() > 0).then_some(()).ok_or(Code::DEPOT_NO.into())
    }

    fn DepotError_for(fault: Fault) -> DepotError {
        match fault {
            Fault::Panic | Fault::Code => Code::DEPOT_PANICKED.into(),
            _ => Code::DEPOT_REFUSED.into(),
        }
    }

    /// This code is a success, so callers must not get it.
    fn CountError_for(_: Fault) -> CountError {
        5.into()
    }

    fn on_fault(function: &'static str, fault: Fault) {
        println!("{function} {fault:?}");
    }
}

depot::export!(Depot, except(depot_log));
