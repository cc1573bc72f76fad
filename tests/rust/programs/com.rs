use api::{make_circle, raw, Error, ICircle, IShape, IUnknown, Pair, HRESULT};

extern "C" {
    static mut c_references: i32;
}

fn code<T: std::fmt::Debug>(result: api::Result<T>) -> u32 {
    result.unwrap_err().code().0 as u32
}

unsafe fn calls() -> api::Result<()> {
    assert_eq!(ICircle::IID.to_string(), "11111111-2222-3333-4444-666666666666");
    let circle = make_circle(3.0)?;
    assert_eq!(circle.GetCentre(), Pair { x: 3.0, y: -1.0 });
    let key = circle.GetKey(41);
    assert_eq!((key.set.data1, key.id), (7, 42));
    assert_eq!((circle.Scale(1.0)?, circle.Scale_(5.0, 3.0)?), (HRESULT(1), HRESULT(0)));
    assert_eq!(code(circle.Scale(-1.0)), 0x80070057);
    assert_eq!((circle.vtable().Scale)(circle.as_raw(), -1.0).0 as u32, 0x80070057);
    assert_eq!(circle.GetSize()?, (6, 12));

    let (status, next) = circle.Next()?;
    let next = next.unwrap();
    assert_eq!((status, next.GetSize()?), (HRESULT(0), (2, 4)));
    assert_eq!(next.Next()?, (HRESULT(1), None));
    assert!(circle.Touches(&circle) && !circle.Touches(&next));
    assert_eq!({ c_references }, 2, "arguments are borrowed");

    let owner: IShape = circle.GetOwner()?;
    let unknown = IUnknown::from(circle.clone());
    assert_eq!(unknown.cast::<ICircle>()?, circle);
    assert_eq!(IShape::from_raw(owner.into_raw()).as_raw(), circle.as_raw());
    assert_eq!({ c_references }, 3);

    assert_eq!(code(make_circle(0.5)?.cast::<IShape>()?.cast::<ICircle>()), 0x80004002);
    assert_eq!(make_circle(0.0), Err(Error::MISSING_OBJECT));
    assert_eq!(code(make_circle(-1.0)), 0x80004005);
    let mut pointer = std::ptr::null_mut();
    assert_eq!(raw::make_circle(1.0, &mut pointer), HRESULT(0));
    drop(ICircle::from_raw(pointer));
    Ok(())
}

fn main() {
    unsafe {
        calls().unwrap();
        println!("{} references", { c_references });
    }
}
