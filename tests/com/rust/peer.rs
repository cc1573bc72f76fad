use shapes::*;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

static LIVE: AtomicU32 = AtomicU32::new(0);

struct Canvas {
    width: f32,
    paths: AtomicU32,
}

impl Drop for Canvas {
    fn drop(&mut self) {
        LIVE.fetch_sub(1, SeqCst);
    }
}

impl ICanvas_Impl for Canvas {
    fn Draw(&self, path: *const Path, _flags: DrawFlags) -> Result<HRESULT> {
        match unsafe { &*path } {
            Path { count: 0, .. } => Err(HRESULT::E_INVALIDARG.into()),
            Path { fill: FILL_NONE, .. } => Ok(HRESULT::S_FALSE),
            _ => {
                self.paths.fetch_add(1, SeqCst);
                Ok(HRESULT::S_OK)
            }
        }
    }

    fn GetOrigin(&self) -> Point {
        Point { x: self.width / 2.0, y: -1.5 }
    }

    fn CountPaths(&self) -> Result<u32> {
        Ok(self.paths.load(SeqCst))
    }
}

impl IBounded_Impl for Canvas {
    fn GetBounds(&self, margin: f32) -> Bounds {
        Bounds {
            low: Point { x: -margin, y: -margin },
            high: Point { x: self.width + margin, y: margin },
            area: (self.width * margin).into(),
        }
    }
}

impl IBrittle_Impl for Canvas {
    fn Break(&self) -> Result<HRESULT> {
        panic!("broken on request")
    }

    fn Sum(&self, values: &[i32]) -> Result<i64> {
        Ok(values.iter().copied().map(i64::from).sum())
    }
}

#[no_mangle]
extern "C" fn peer_create(width: u32) -> *mut c_void {
    LIVE.fetch_add(1, SeqCst);
    let canvas = Canvas { width: width as f32, paths: 0.into() };
    let (bounded, _): (IBounded, IBrittle) = implement(canvas);
    bounded.into_raw()
}

#[no_mangle]
extern "C" fn peer_live() -> u32 {
    LIVE.load(SeqCst)
}

fn draw(canvas: &ICanvas, count: u32, fill: Fill) -> Result<HRESULT> {
    let points = [Point::default(), Point { x: 1.0, y: 1.0 }];
    let path = Path { count, points: points.as_ptr(), fill, ..Default::default() };
    unsafe { canvas.Draw(&path, DRAW_SMOOTH | DRAW_CLIP) }
}

/// The metadata does not call a canvas agile, but this contract does.
struct Shared<'a>(&'a ICanvas);
unsafe impl Sync for Shared<'_> {}

macro_rules! check {
    ($condition:expr) => {
        if !(|| Ok::<_, Error>($condition))().unwrap_or(false) {
            return line!();
        }
    };
}

#[no_mangle]
unsafe extern "C" fn peer_check(address: *mut c_void) -> u32 {
    let canvas = ICanvas::from_raw_borrowed(&address).unwrap();
    check!(canvas.GetOrigin() == Point { x: 320.0, y: -1.5 });
    check!(draw(canvas, 2, FILL_SOLID)? == HRESULT::S_OK);
    check!(draw(canvas, 2, FILL_NONE)? == HRESULT::S_FALSE);
    check!(draw(canvas, 0, FILL_SOLID) == Err(HRESULT::E_INVALIDARG.into()));

    let Ok(brittle) = canvas.cast::<IBrittle>() else { return line!() };
    check!(brittle.cast::<IUnknown>()? == canvas.cast()?);
    check!(brittle.cast::<ICanvas>()?.CountPaths()? == 1);
    check!(canvas.cast::<INever>() == Err(HRESULT::E_NOINTERFACE.into()));
    let (low, high) = (Point { x: -2.0, y: -2.0 }, Point { x: 642.0, y: 2.0 });
    check!(brittle.cast::<IBounded>()?.GetBounds(2.0) == Bounds { low, high, area: 1280.0 });
    check!(brittle.Sum(&[i32::MAX, i32::MAX, -4])? == 4294967290);
    check!(brittle.Break().is_err());

    let shared = &Shared(canvas);
    let draw_many = move || (0..250).all(|_| draw(&shared.0.clone(), 2, FILL_SOLID).is_ok());
    // Unlike a scope, this leaves no handle of the calling thread for a leak check to find.
    let threads = [(); 4].map(|()| std::thread::Builder::new().spawn_unchecked(draw_many).unwrap());
    let drew = threads.map(|thread| thread.join().unwrap());
    check!(drew == [true; 4] && canvas.CountPaths()? == 1001);
    0
}
